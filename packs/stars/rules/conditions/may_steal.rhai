// The side destroyed something and survived, and its race has stolen no technology this year.
!side.race.has_stolen && !side.victims.is_empty && (!side.fleets.is_empty || combat::has_starbase(side.race, side.battle.planet))
