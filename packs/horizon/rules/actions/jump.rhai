// Crosses a gate. Entering the new system turns the A.I. to level 2.
let gate = order.target;
if gate.link == () { return failed(`${gate} leads nowhere`); }
combat::break_contact(ship);
ship.put_at(gate.link);
ship.log("new_system", `${ship} enters ${ship.system}`);
ai::take_over(ship);
done()
