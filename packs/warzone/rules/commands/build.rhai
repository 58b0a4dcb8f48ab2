// Lays out a blueprint, sends a truck to build it, and gives it. It is paid for when the truck is there.
let site = create("structure", #{
    player: droid.player, design: design, system: droid.system, x: x, y: y,
    funded: false, progress: 0, health: maths::share(design.max_health, settings::blueprint_health),
});
work::assign(droid, "build", site);
site
