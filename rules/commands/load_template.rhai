// Replaces a fleet's rules with a template's. If it has any, the player must confirm that.
if template.race != fleet.race { refuse(`${template} is not a template of ${fleet.race}`); }
if lists::has_rules(fleet) && !confirm {
    refuse(`Are you sure you want to replace the existing standing and conditional orders with ${template}? Give confirm=true`);
}
for list in ["standing", "conditional"] { lists::copy(template, fleet, list); }
