// Loads the order's `quantity` of automated mines, or as many as fit.
let amount = floor(stores::loadable(fleet, "automated_mines", order));
if amount == 0 { return failed(`${fleet} cannot load an automated mine at ${order.target}`); }
if !order.woken { return wait(stores::seconds(fleet, "automated_mines", amount)); }
order.target.automated_mines -= stores::fill(fleet, "automated_mines", amount);
done()
