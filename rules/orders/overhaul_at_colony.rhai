// Overhauls at the nearest colony that has fuel and can maintain the fleet.
orders::send_or_report(fleet, rule, "begin_overhaul", colonies::that_overhaul(fleet).nearest_anywhere(fleet))
