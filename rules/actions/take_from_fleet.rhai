// Fills the fleet with one `store` from what another fleet can spare, if that one stays put.
let supplier = order.target;
if distance(fleet, supplier) > settings::docking_distance { return failed(`${supplier} has moved away from ${fleet}`); }
let amount = min(stores::space(fleet, params.store), stores::spare(supplier, params.store));
if !order.woken { return wait(stores::seconds(fleet, params.store, amount)); }
stores::draw(supplier, params.store, amount);
stores::fill(fleet, params.store, amount);
done()
