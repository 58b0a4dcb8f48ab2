// The catalogues' rows against the game's own tables.

fn test_orders_have_the_games_columns() {
    // id, description, summary, display order, NPR only, system check, standing, conditional, group
    let table = [
        [0, "None", "No Order", 0, 0, "S", 0, 0, 0],
        [1, "SV: Asteroid", "Survey Nearest Asteroid", 200, 0, "S", 1, 0, 1],
        [2, "SV: Moon", "Survey Nearest Moon", 210, 0, "S", 1, 0, 1],
        [3, "SV: Planet", "Survey Nearest Planet", 220, 0, "S", 1, 0, 1],
        [4, "SV: Body", "Survey Nearest Body", 10, 0, "S", 1, 0, 1],
        [5, "SV: Survey Location", "Survey Nearest Survey Location", 25, 0, "S", 1, 0, 1],
        [6, "MV: Geosurvey System", "Move to System Requiring Geosurvey", 20, 0, "A", 1, 0, 3],
        [7, "MV: Entry Jump Point", "Move to Entry Jump Point", 40, 0, "S", 1, 1, 3],
        [9, "SV: Planet or Moon", "Survey Nearest Planet or Moon", 230, 0, "S", 1, 0, 1],
        [10, "MV: Gravsurvey System", "Move to System Requiring Gravsurvey", 35, 0, "A", 1, 0, 3],
        [13, "SV: Five System Bodies", "Survey Next Five System Bodies", 15, 0, "S", 1, 0, 1],
        [14, "SV: Three Locations", "Survey Next Three System Locations", 30, 0, "S", 1, 0, 1],
        [15, "LD: Colonists", "Load Colonists from Colonist Source", 90, 0, "A", 1, 0, 4],
        [16, "LD: Colonists at Capital", "Load Colonists at Capital", 100, 0, "A", 1, 0, 4],
        [17, "UL: Colonists", "Unload Colonists", 110, 0, "A", 1, 0, 4],
        [20, "MV: Stabilise JP", "Stabilise Nearest Jump Point", 120, 0, "A", 1, 0, 3],
        [21, "LD: AM from Population", "Load Automated Mine from Population", 130, 0, "A", 1, 0, 4],
        [22, "UL: AM at AM Colony", "Deliver automated mine to mining colony", 140, 0, "A", 1, 0, 4],
        [23, "MV: Trade Location", "Move to Nearest Trade Location", 150, 1, "A", 1, 0, 3],
        [24, "UL: Passengers", "Unload Passengers", 160, 0, "A", 1, 0, 4],
        [26, "MV: Sorium Gas Giant", "Move to Gas Giant with Sorium", 180, 0, "A", 1, 0, 3],
        [27, "MV: Salvage Wreck", "Salvage Nearest Wreck", 80, 0, "A", 1, 0, 3],
        [28, "MV: Terraform Colony", "Terraform Colony", 190, 1, "A", 1, 0, 3],
        [29, "LD: Passengers", "Load Passengers", 95, 0, "A", 1, 0, 4],
        [30, "MV: Sorium GG 10m Pop", "Move to Gas Giant with Sorium and 10m Pop", 185, 1, "A", 1, 0, 3],
        [31, "MV: Assigned Mothership", "Land on Mothership", 115, 0, "S", 1, 1, 3],
        [32, "LG: Transfer Fuel To Colony", "Transfer Fuel to Colony", 65, 0, "S", 1, 1, 2],
        [33, "LG: Refuel at Colony", "Refuel at Colony", 45, 0, "A", 1, 1, 2],
        [35, "IA: Activate Shields", "Activate Shields", 240, 0, "S", 0, 1, 5],
        [36, "IA: Deactivate Shields", "Deactivate Shields", 250, 0, "S", 0, 1, 5],
        [37, "IA: Clear Order List", "Clear Order List", 290, 0, "S", 0, 1, 5],
        [38, "IA: Maximum Speed", "Change to Maximum Speed", 280, 0, "S", 0, 1, 5],
        [39, "IA: Active Sensors On", "Active Sensors On", 260, 0, "S", 0, 1, 5],
        [41, "LG: Overhaul at Colony", "Overhaul at Colony", 270, 0, "A", 1, 1, 2],
        [42, "LG: Transfer Fuel and Return", "Unload Fuel at Colony and Return", 70, 0, "S", 1, 1, 2],
        [43, "LG: Resupply at Colony", "Resupply at Colony", 76, 0, "A", 1, 1, 2],
        [46, "MV: Point of Interest", "Investigate Closest Point of Interest", 82, 0, "A", 1, 0, 3],
        [47, "MV: Rendezvous Point", "Move to Closest Rendezvous Point", 84, 0, "A", 1, 1, 3],
        [48, "MV: Operational Group", "Join Operational Group", 116, 1, "A", 1, 0, 3],
        [49, "SV: Thirty System Bodies", "Survey Next Thirty System Bodies", 16, 0, "S", 1, 0, 1],
        [50, "MV: Rescue Lifepod", "Pickup Nearest Lifepod", 165, 0, "S", 1, 0, 3],
        [51, "LG: Replenish Overhaul", "LG: Replenish Overhaul", 271, 0, "A", 1, 1, 2],
        [52, "SV: Three SB/Locations", "Survey Next Three System Bodies or Locations", 31, 0, "S", 1, 0, 1],
        [53, "LG: Replenish at Colony", "LG: Replenish at Colony", 1, 0, "A", 1, 1, 2],
        [54, "MV: Fleet Waypoint", "MV: Fleet Waypoint", 1, 0, "A", 1, 1, 3],
        [55, "LG: Refuel from Tanker", "LG: Refuel from Tanker", 46, 0, "A", 1, 1, 2],
        [56, "LG: Replenish from Ship", "LG: Replenish from Ship", 1, 0, "A", 1, 1, 2],
    ];
    assert_eq(all("orders").len, 47);
    for row in table {
        let order = get("orders", row[0]);
        let flags = [order.npr_only, order.standing, order.conditional].map(|flag| if flag { 1 } else { 0 });
        assert_eq([order.id, order.description, order.summary, order.display_order, flags[0], order.system_check, flags[1], flags[2], order.group.id], row);
    }
}

fn test_conditions_have_the_games_columns() {
    let table = [
        [0, "No Condition", "No Condition", 0],
        [1, "Fuel: 100%", "Fuel Tanks Full", 10],
        [2, "Fuel: 20% or Less", "Fuel: 20% or Less", 50],
        [3, "Fuel: 10% or Less", "Fuel: 10% or Less", 60],
        [6, "Speed: Less than 100%", "Current Speed not equal to Max", 100],
        [7, "MSP: 20% or Less", "MSP: 20% or Less", 80],
        [8, "MSP: 10% or Less", "MSP: 10% or Less", 90],
        [9, "Hostile Active Ship Contact in System", "Hostile Active Ship Contact in System", 120],
        [10, "Fuel: 30% or Less", "Fuel: 30% or Less", 40],
        [11, "Fuel: 40% or Less", "Fuel: 40% or Less", 30],
        [12, "Fuel: 50% or Less", "Fuel: 50% or Less", 20],
        [13, "Deployment Exceeded", "Deployment Exceeded", 110],
        [14, "MSP: 30% or Less", "MSP: 30% or Less", 70],
    ];
    assert_eq(all("conditions").len, 13);
    for row in table {
        let condition = get("conditions", row[0]);
        assert_eq([condition.id, condition.description, condition.summary, condition.display_order], row);
    }
}

fn test_the_four_survey_groups_have_only_a_primary_order() {
    for id in [2, 3, 78, 79] {
        let fleet = given::fleet();
        groups::assign(fleet, get("operational_groups", id));
        assert_eq(fleet.standing.map(|rule| rule.priority), [1]);
    }
}

fn test_the_order_groups_and_events_have_the_games_ids() {
    let groups = ["Other", "Survey", "Logistics", "MoveTo", "Load and Unload", "Instant Actions"];
    for (description, id) in groups { assert_eq(get("order_groups", id).description, description); }
    assert_eq([41, 42, 45].map(|id| get("events", id).description), ["Orders Assigned", "Orders Not Possible", "Orders Completed"]);
}
