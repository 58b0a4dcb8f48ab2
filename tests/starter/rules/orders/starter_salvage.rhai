// Salvages the system's largest wreck, if it is worth the trip and no fleet is bound for it.
let wreck = fleet.system.wrecks
    .filter(|wreck| wreck.tons >= params.tons && wreck.inbound.is_empty)
    .max_by(|wreck| wreck.tons);
if wreck == () { return false; }    // the fleet's next rule gets its turn
fleet.route_to(wreck);
fleet.enqueue("salvage", wreck);
true
