// Refuels from the nearest idle fleet with a tanker.
orders::send_or_report(fleet, rule, "refuel_from_stationary_tankers", fuel::tankers(fleet).nearest_anywhere(fleet))
