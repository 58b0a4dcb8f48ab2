// Keeps a copy of a fleet's rules as a template of its race.
if fleet == () || !lists::has_rules(fleet) { refuse("Please select a fleet with one or more standing or conditional orders"); }
let template = create("template", #{ race: fleet.race, name: name });
for list in ["standing", "conditional"] { lists::copy(fleet, template, list); }
template
