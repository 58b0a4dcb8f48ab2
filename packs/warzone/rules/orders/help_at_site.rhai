// Works on the nearest unfinished or damaged structure, and keeps its primary order.
let site = work::site(droid);
site != () && orders::approach(droid, "build", site, settings::repair_range)
