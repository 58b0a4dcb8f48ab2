// Fills the fleet with each of `stores`, side by side, as far as the colony has them.
let colony = order.target;
if !order.woken {
    let longest = 0.0;
    for store in params.stores { longest = max(longest, stores::seconds_at(colony, fleet, store)); }
    return wait(longest);
}
for store in params.stores { colony[store] -= stores::fill(fleet, store, colony[store]); }
done()
