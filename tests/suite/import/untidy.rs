//! A save with broken rows still imports, and the report accounts for them.

use serde_json::json;

use super::{Save, lines, queue};

#[test]
fn a_row_that_refers_to_nothing_is_left_out_with_all_that_needs_it() {
    let mut read = Save::new(
        "UPDATE FCT_Fleet SET SystemID = 404 WHERE FleetID = 801;
        UPDATE FCT_Ship SET ShipClassID = NULL WHERE ShipID = 904;
        INSERT INTO FCT_Ship (ShipID, FleetID, ShipClassID, Destroyed) VALUES (900, 800, 700, 0), (905, 800, 700, 'TRUE');
        INSERT INTO FCT_ShipCargo (ShipID, CargoTypeID, CargoID, Amount) VALUES (903, 3, 8, 500);
        INSERT INTO FCT_SystemBodySurveys (RaceID, SystemBodyID) VALUES (404, 100), (2, 404), (2, 100);
        UPDATE FCT_JumpPoint SET WPLink = 404 WHERE WarpPointID = 302;
        UPDATE FCT_Waypoint SET FleetID = 404 WHERE WaypointID = 20;",
    )
    .import();
    assert_eq!(
        lines(&read.report.left_out),
        [
            "body_surveys/ 1: `surveyed_by` names a `race` that is not there [body:100]",
            "body_surveys/ 1: its `body` is not there [body:404]",
            "jump_links/ 1: `link` names a `jump_point` that is not there [jump_point:302]",
            "fleets/ 1: `system` names a `system` that is not there [fleet:801]",
            "ships/ 1: an earlier row has the same id [ship:900]",
            "ships/ 1: `fleet` names a `fleet` that is not there [ship:901]",
            "ships/ 1: this `ship` needs `class` [ship:904]",
            "ships/ 1: it has been destroyed [ship:905]",
            "cargo/ 1: the pack carries only colonists and automated mines [ship:903]",
            "cargo/ 1: its `ship` is not there [ship:904]",
            "waypoints/ 1: its fleet is not there [waypoint:20]",
            "conditional_rules/ 2: its `fleet` is not there [fleet:801]",
        ]
    );
    assert_eq!(&*read.report.left_out[3].subjects[0].name, "Thirsty");
    read.assert_has("body", 100, json!({"surveyed_by": [2]}));
    read.assert_has("ship", 900, json!({"name": "Beagle"}));
    read.play(5);
}

#[test]
fn a_bad_value_costs_only_itself() {
    let mut read = Save::new(
        "UPDATE FCT_Ship SET Fuel = -0.5, CurrentMaintSupplies = 'lots', ShieldsActive = 'maybe', ShipName = CAST(x'41ff' AS TEXT) WHERE ShipID = 901;
        UPDATE FCT_Ship SET Fuel = 9e999, LastShoreLeave = '' WHERE ShipID = 902;
        UPDATE FCT_MineralDeposit SET Accessibility = 1.2;
        UPDATE FCT_SystemBody SET BodyClass = 4 WHERE SystemBodyID = 105;
        UPDATE FCT_Fleet SET FleetName = 'Twin', EntryJPID = 404, NPROperationalGroupID = 50 WHERE FleetID < 802;",
    )
    .import();
    assert_eq!(lines(&read.report.left_out), [""; 0]);
    assert_eq!(
        lines(&read.report.changed),
        [
            "bodies/ 1: its `class` cannot be `4` [body:105]",
            "sorium/ 1: its `sorium_accessibility` is above 1 [body:102]",
            "fleets/ 2: `entry_point` names a `jump_point` that is not there [fleet:800 fleet:801]",
            "fleets/ 2: the pack's `operational_groups` has no `Boarding Party` [fleet:800 fleet:801]",
            "ships/ 1: its `fuel` is below 0 [ship:901]",
            "ships/ 1: its `msp` is not a number [ship:901]",
            "ships/ 1: its `shields_on` is not a flag [ship:901]",
            "ships/ 1: its `fuel` is not a number [ship:902]",
        ]
    );
    read.assert_has("body", 102, json!({"sorium_accessibility": 1}));
    read.assert_has("ship", 901, json!({"name": "A\u{fffd}", "fuel": null, "fleet": 801}));
    [800, 801].into_iter().for_each(|id| read.assert_has("fleet", id, json!({"name": "Twin"})));
    read.play(5);
}

#[test]
fn a_body_whose_orbit_is_impossible_stays_where_it_is() {
    for parent in [404, 101, 104] {
        let change =
            format!("UPDATE FCT_SystemBody SET ParentBodyID = {parent} WHERE SystemBodyID = 101;");
        let read = Save::new(&change).import();
        let queries: Vec<_> = read.report.left_out.iter().map(|lost| &*lost.query).collect();
        assert_eq!(queries, ["moon_orbits"]);
        read.assert_has(
            "body",
            101,
            json!({"orbits": null, "orbit_radius": null, "x": 384_000, "y": 1.5e8}),
        );
    }
}

#[test]
fn a_broken_rule_is_never_read_as_another() {
    let read = Save::new(
        "INSERT INTO FCT_FleetStandingOrder (FleetID, StandingOrderID, Priority) VALUES (803, 40, 2), (803, 15, 1), (803, 16, NULL);
        INSERT INTO FCT_FleetConditionalOrder (FleetID, ConditionalOrderID, ConditionID, Priority) VALUES (803, 37, 5, 1), (803, 37, NULL, 2);",
    )
    .import();
    assert_eq!(
        lines(&read.report.left_out),
        [
            "standing_rules/ 1: two rules in `standing` have the priority 1 [fleet:803]",
            "standing_rules/ 1: the pack's `orders` has no `40` [fleet:803]",
            "conditional_rules/ 1: the pack's `conditions` has no `5` [fleet:803]",
        ]
    );
    read.assert_has(
        "fleet",
        803,
        json!({
            "standing": [{"order": "unload_colonists"}, {"order": "load_colonists_at_capital"}],
            "conditional": [{"order": "clear_orders", "when": "none"}],
        }),
    );
}

#[test]
fn a_broken_move_order_is_never_carried_out() {
    for (order, line) in [
        ((70, 2, 404, 0), "Move to Location 1: `target` names a `body` that is not there"),
        ((73, 2, 101, 0), "Refuel from Colony 1: `target` names a `population` that is not there"),
        ((70, 99, 404, 0), "Move to Location 1: its destination is not known"),
        ((71, 2, 100, 0), "Standard Transit 1: its destination is of the wrong kind"),
        ((76, 12, 400, 0), "Intra-system Jump 1: where it comes out is not known"),
        (
            (81, 2, 100, 3),
            "Load Installation 1: the pack moves no installation but automated mines",
        ),
        ((404, 2, 100, 0), "action 404 1: the pack's `actions` has no `action 404`"),
    ] {
        let mut read = Save::new(&queue(803, &[order])).import();
        assert_eq!(lines(&read.report.left_out), [format!("move_orders/{line} [fleet:803]")]);
        read.play(3);
        assert_eq!(read.position("fleet", 803), [0.0, 0.0]);
    }
}

#[test]
fn any_column_may_be_null() {
    let columns = "SELECT group_concat('UPDATE ' || t.name || ' SET ' || c.name || ' = NULL WHERE rowid % 2 = ' || ?, ';')
        FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name NOT LIKE '%ID'";
    for rows in [0, 1] {
        let save = Save::new("");
        let sql: String = save.change("").query_row(columns, [rows], |row| row.get(0)).unwrap();
        save.change(&sql);
        let mut read = save.import();
        assert_eq!((read.report.imported["fleet"], read.report.imported["ship"]), (4, 5));
        read.play(5);
    }
}
