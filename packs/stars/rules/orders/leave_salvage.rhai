// Adds part of the minerals that built the fleet's wrecks to the battle's salvage.
let battle = fleet.side.battle;
if battle.salvage == () {
    battle.salvage = create("salvage", #{ name: `Salvage at ${battle}`, system: battle.system, x: battle.x, y: battle.y });
}
for ship in fleet.ships.filter(|ship| ship.wrecked) { cargo::recover(battle.salvage, ship.design, params.percent); }
true
