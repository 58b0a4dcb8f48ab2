// Ships regain R, stations restore those docked at them, and old shots are forgotten.
all("ship").update("r", |ship| min(ship.r + ship.class.r_recovery * increment(), ship.class.r));
for ship in all("ship").filter(|ship| ship.docked) {
    for pool in ["hull", "armor", "shield", "r"] {
        pools::fill(ship, pool, maths::share(ship.class[pool], params.service * increment()));
    }
}
for ship in all("ship").filter(|ship| ship.victim != () && now() - ship.last_shot > max(settings::attack_memory, increment())) {
    ship.victim = ();
}
