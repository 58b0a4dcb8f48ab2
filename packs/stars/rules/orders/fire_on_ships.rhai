// Fires on the enemy's armed ships or on its unarmed ones, finishing each before the next.
let before = side.firepower;
let armed = params.armed;
for enemy in side.battle.sides.filter(|other| races::hostile(side.race, other.race)) {
    for fleet in enemy.fleets {
        for ship in fleet.ships.filter(|ship| (ship.design.firepower > 0) == armed) {
            ship.damage = combat::shoot(side, enemy.race, ship.design, ship.damage);
        }
    }
}
side.firepower < before
