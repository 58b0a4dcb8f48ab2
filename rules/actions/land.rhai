// Lands each ship whose assigned mothership is in the target fleet, with any that it carries.
// A fleet that this empties is gone.
let carrier = order.target;
for ship in fleet.ships.filter(|ship| ship.assigned_mothership?.fleet == carrier) {
    ship.mothership = ship.assigned_mothership;
    ship.fleet = carrier;
}
for ship in fleet.ships.filter(|ship| ship.mothership?.fleet == carrier) { ship.fleet = carrier; }
if fleet.ships.is_empty { delete(fleet); }
done()
