// Lands every automated mine aboard.
let amount = fleet.ships.sum(|ship| ship.automated_mines);
if !order.woken { return wait(stores::seconds(fleet, "automated_mines", amount)); }
order.target.automated_mines += amount;
for ship in fleet.ships { ship.automated_mines = 0; }
done()
