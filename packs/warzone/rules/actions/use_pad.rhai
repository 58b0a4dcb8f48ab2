// Lands and takes on ammunition a round at a time. On a trip for repair it is then mended.
let pad = order.target;
droid.landed = true;
if droid.ammo < droid.max_ammo {
    droid.ammo += 1;
    if droid.ammo == droid.max_ammo { droid.log("rearmed", `${droid} is rearmed at ${pad}`); }
    return wait(pad.design.rearm_time);
}
if !params.repairs || !droid.damaged { return done(); }
work::repair(pad, droid, pad.design.repair_rate * settings::work_interval);
wait(settings::work_interval)
