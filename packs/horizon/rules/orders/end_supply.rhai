// Closes each finished supply job, and switches off the component that was doing it.
for job in supply::finished_jobs(ship) {
    if job.mate == ship.supplying { components::stop(ship, job.component); }
    delete(job);
}
if ship.jobs.is_empty { supply::pause(ship); }
true
