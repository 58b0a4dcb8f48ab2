// Choosing enemies, going after them, and taking hits.

fn in_range(droid, target) {
    distance(droid, target) <= droid.weapon.long_range
}

/// Whether it is armed, has no target, and is left to choose one.
fn ready(droid) {
    droid.target == () && droid.primary.picks_targets && droid.weapon != () && !droid.out_of_ammo
}

/// Whether it shoots at an enemy that has done nothing to it.
fn opens_fire(droid) {
    droid.fire.opens_fire
}

fn nearest_enemy(droid) {
    sight::enemies(droid, droid.weapon.long_range)
        .filter(|enemy| sight::clear(droid, enemy))
        .min_by(|enemy| distance(droid, enemy))
}

/// Queues the chase of a target, up to the range that the droid is set to.
fn chase(droid, action, target) {
    droid.target = target;
    orders::approach(droid, action, target, max(droid.weapon[droid.range.column] - settings::chase_margin, 0.0))
}

fn chasing(droid) {
    droid.target != () && droid.queue.first()?.target == droid.target
}

/// Takes on an enemy of its own choosing, as far as its mobility and its present order allow. Gives whether it can.
fn engage(droid, enemy) {
    if enemy == () { return false; }
    let free = droid.primary.idle && (droid.task?.yields ?? true);
    if !free || !droid.mobility.chases {
        if !in_range(droid, enemy) { return false; }
        droid.target = enemy;
    } else if droid.mobility.leashed {
        droid.queue.clear();
        chase(droid, "skirmish", enemy);
        droid.enqueue("return_to_post", orders::mark(droid, droid.x, droid.y));
    } else {
        orders::give(droid, "attack");
        chase(droid, "attack", enemy);
    }
    droid.log("engaging", `${droid} is engaging ${enemy}`);
    true
}

/// Obeys an order to attack, which overrides hold fire and the leash, but not hold position.
fn attack(droid, target) {
    orders::give(droid, "attack");
    if droid.mobility.chases {
        chase(droid, "attack", target);
    } else if in_range(droid, target) {
        droid.target = target;
    } else {
        orders::stand_down(droid);
    }
}

/// Damages a droid or a structure. A droid and its team notice, and react in the next tick.
fn hit(victim, damage, attacker) {
    victim.health = max(victim.health - damage, 0.0);
    if victim.kind != "droid" { return; }
    victim.hit = true;
    victim.attacker = attacker;
    let leader = teams::leader(victim);
    if leader != () && attacker != () { leader.team_attacker = attacker; }
}

fn destroy(victim) {
    victim.log("destroyed", `${victim} is destroyed`);
    delete(victim);
}
