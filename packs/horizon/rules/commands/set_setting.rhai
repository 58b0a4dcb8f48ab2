// Changes one of a ship's settings. No Min may pass its Max.
ship[setting] = percent;
for component in all("components").filter(|component| component.restores != "") {
    if ship[component.min_setting] > ship[component.max_setting] {
        refuse(`Min cannot be above Max for the ${component.description}`);
    }
}
