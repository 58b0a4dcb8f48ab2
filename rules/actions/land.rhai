// Lands each ship whose assigned mothership is in the target fleet. A fleet that this empties is gone.
let carrier = order.target;
for ship in fleet.ships.filter(|ship| ship.assigned_mothership?.fleet == carrier) {
    ship.mothership = ship.assigned_mothership;
    ship.fleet = carrier;
}
if fleet.ships.is_empty { delete(fleet); }
done()
