// Sends a truck to work on an unfinished or damaged structure.
if site.player != droid.player || !site.needs_work { refuse(`${droid} has nothing to do at ${site}`); }
work::assign(droid, "helpbuild", site);
