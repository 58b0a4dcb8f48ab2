// The demo world shows what its comments say.

fn test_the_demo_shows_the_main_behaviours() {
    load("demo");
    advance("90s");
    let story = events().map(|event| event.text);
    for line in [
        "Hussar is engaging Henchman",
        "Lancer is returning for repair at Workshop",
        "Lancer is repaired by Workshop",
        "Hawk is attacking Henchman for Commander",
        "Hawk is rearmed at Pad",
        "Mortar is attacking Scout for Watchtower",
        "Sentry is returning to its post",
        "Looter is destroyed",
        "New Tower is paid for",
        "New Tower - Construction Completed",
        "Veteran is repaired by Medic",
        "Picket is repaired by Workshop",
        "Vulture is returning to base at Camp",
    ] {
        assert(line in story, line);
    }
    assert(distance(get("droid", "Lancer"), get("droid", "Commander")) <= 640);
    assert_eq(get("droid", "Mortar").action, "firesupport");
    then::at(get("droid", "Sentry"), 3000, 6000);
    then::at(get("droid", "Picket"), 1500, -1200);
}

fn demo_after(saves) {
    load("demo");
    for stretch in 0..30 {
        advance("1.75s");
        if saves { reload(); }
    }
    all("droid").map(|droid| [droid.name, droid.x, droid.y, droid.health, droid.ammo, droid.primary.key, droid.action])
}

fn test_saving_and_loading_changes_nothing() {
    assert_eq(demo_after(true), demo_after(false));
}
