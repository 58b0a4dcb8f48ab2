// Gives an NPR fleet the rules of its operational group, or of a new one, and the default survey radius.
if !fleet.race.npr || fleet.civilian { refuse("Only an NPR fleet has an operational group"); }
groups::assign(fleet, group ?? fleet.group);
fleet.max_order_distance = settings::survey_radius;
