// Waits until a structure is paid for, then builds it, then mends it.
let site = order.target;
if !site.needs_work { return done(); }
if !site.funded {
    work::fund(site);
} else if !site.finished {
    work::construct(site, droid.template.build_rate * settings::work_interval);
} else {
    work::mend(site, droid.template.repair_rate * settings::work_interval);
}
wait(settings::work_interval)
