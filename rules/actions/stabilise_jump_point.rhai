// Stabilises this end of a jump point, in the time that the quickest ship takes.
if !order.woken && !order.target.stabilised {
    let days = fleet.ships.filter(|ship| ship.class.stabilisation_days > 0).min(|ship| ship.class.stabilisation_days);
    if days == () { return failed(`${fleet} cannot stabilise a jump point`); }
    return wait(days * settings::day);
}
order.target.stabilised = true;
done()
