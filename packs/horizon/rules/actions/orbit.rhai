// Keeps within range of another ship until that one docks: each tick the chase begins again.
if order.target.docked { return done(); }
order.stage = "moving";
wait(increment())
