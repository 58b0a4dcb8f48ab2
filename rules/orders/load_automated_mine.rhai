// Loads `count` automated mines at the nearest inhabited colony that has them, and has not promised them.
if stores::space(fleet, "automated_mines") < params.count { return false; }
let colony = fleet.race.populations
    .filter(|colony| {
        let promised = colony.inbound.filter(|order| order.action == "load_installation").sum(|order| order.quantity);
        colony.people > 0 && colony.automated_mines - promised >= params.count
    })
    .nearest_anywhere(fleet);
if colony == () { return orders::no_destination(fleet, rule); }
orders::head_for(fleet, colony);
fleet.enqueue("load_installation", colony, #{ quantity: params.count });
true
