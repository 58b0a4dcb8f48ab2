// Orbits and supplies a fleet mate: one under attack first, then the worst off, then by fleet order.
let needy = supply::needy_mates(ship).sorted_by(|mate| mate.rank).sorted_by(|mate| supply::worst_need(ship, mate));
let mate = needy.find(|mate| mate.under_attack) ?? needy.first();
mate != () && supply::provide(ship, mate)
