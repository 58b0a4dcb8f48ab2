// Orbits and supplies a fleet mate: one under attack first, then the worst off, then by fleet order.
let mate = supply::neediest(ship, true) ?? supply::neediest(ship, false);
mate != () && supply::provide(ship, mate)
