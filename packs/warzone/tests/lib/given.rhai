// Short ways to set up the world `field`. Settings are written as letters, such as "LMHG".

/// Loads it, and gives a Blue droid at the origin.
fn droid(template, primary, letters) {
    load("field");
    another(template, primary, letters, 0, 0)
}

fn another(template, primary, letters, x, y) {
    let droid = create("droid", #{ player: "Blue", template: template, primary: primary, x: x, y: y });
    for (setting, index) in droid.role.settings {
        let letter = letters.sub_string(index, 1);
        droid[setting] = all(`${setting}_levels`).find(|level| level.letter == letter);
    }
    droid
}

/// A Red tank that neither fires nor moves unbidden, and that outlasts any test.
fn enemy(x, y) {
    create("droid", #{ player: "Red", template: "tank", fire: "hold", mobility: "hold", health: 1e6, x: x, y: y })
}

fn structure(design, x, y) {
    create("structure", #{ player: "Blue", design: design, x: x, y: y })
}

/// A Blue tower on the x axis that is paid for and half built.
fn site(x) {
    create("structure", #{ player: "Blue", design: "sensor_tower", x: x, progress: 50, health: 330 })
}

fn pad() {
    structure("rearm_pad", -2000, 0)
}

/// A new droid, assigned to a commander and standing by it.
fn member(commander, template, letters) {
    let droid = another(template, "none", letters, commander.x, commander.y + 100);
    command("assign_to_commander", #{ droid: droid, commander: commander });
    droid
}

/// Loads the world, and gives a droid that is assigned to a new tower or commander.
fn supporter(template, letters, spotter) {
    if spotter == "commander" { return member(droid("commander", "guard", "DHH"), template, letters); }
    let droid = droid(template, "none", letters);
    command("assign_to_tower", #{ droid: droid, tower: structure(spotter, 0, 0) });
    droid
}

/// Hits a droid so that it has so many percent of its health left.
fn wounded(droid, percent) {
    command("damage", #{ droid: droid, amount: droid.health - droid.max_health * percent / 100 });
    droid
}

/// Has an enemy fire one shot at a droid, and lets the droid react.
fn shot(droid, enemy) {
    command("attack", #{ droid: enemy, target: droid });
    then::tick();
    command("stop", #{ droid: enemy });
    then::tick();
}

fn sent(droid, x, y) {
    command("move", #{ droid: droid, x: x, y: y });
}
