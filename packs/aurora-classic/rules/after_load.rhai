// Loses what the game loses when it loads: defects 1, 2 and 5.
loading::drop_fleet_waypoints();
loading::forget("fleet", ["diverted", "diverted_by"]);
loading::forget("civilian_economy", ["harvesters_refreshed"]);

let is_save = !packs.is_empty();
loading::read_table("fleet", ["standing"], is_save);
loading::read_table("fleet", ["conditional"], is_save);
loading::read_table("template", ["standing", "conditional"], is_save);
