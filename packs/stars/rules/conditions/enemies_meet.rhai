// Where this host fleet is, an armed race has an enemy's fleet or starbase to fire on.
let base = if fleet.planet?.starbase != () { fleet.planet.race } else { () };
if (base == () || base == fleet.race) && fleet.company.all(|other| other.race == fleet.race) { return false; }
all("race").some(|race| {
    (races::hostile(race, base) || fleet.company.some(|other| races::hostile(race, other.race)))
        && combat::firepower(race, fleet) > 0.0
})
