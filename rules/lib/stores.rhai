// Moving stores on and off ships. A store is the name of a ship's field, such as "fuel", for
// which the ship also has a field `fuel_space`.

fn space(fleet, store) {
    fleet.ships.sum(|ship| ship[`${store}_space`])
}

/// Fills the ships from what is on offer, and gives the amount taken. Fuel that will not go round
/// is shared by need, so that no ship is left dry. Cargo fills one hold after another.
fn fill(fleet, store, offered) {
    let wanted = space(fleet, store);
    let share = if store == "fuel" && offered < wanted { offered / wanted } else { 1.0 };
    let left = offered;
    for ship in fleet.ships {
        let amount = min(left, ship[`${store}_space`] * share);
        ship[store] += amount;
        left -= amount;
    }
    offered - left
}

/// What the fleet's tankers or supply ships can give away.
fn spare(fleet, store) {
    fleet.ships.sum(|ship| ship[`spare_${store}`])
}

/// Takes an amount from that, one ship after another.
fn draw(fleet, store, amount) {
    let left = amount;
    for ship in fleet.ships {
        let given = min(left, ship[`spare_${store}`]);
        ship[store] -= given;
        left -= given;
    }
}

/// How long an amount takes to move. The ships that carry the store share the handling.
fn seconds(fleet, store, amount) {
    if amount == 0 { return 0.0; }
    let each = switch store {
        "fuel" => return amount / settings::refuelling_rate * settings::hour,
        "colonists" => settings::seconds_per_colonist,
        "msp" => settings::msp_cargo_points * settings::seconds_per_cargo_point,
        "ordnance" => settings::ordnance_cargo_points * settings::seconds_per_cargo_point,
        "automated_mines" => settings::automated_mine_cargo_points * settings::seconds_per_cargo_point,
        _ => throw `there is no store ${store}`,
    };
    let carriers = fleet.ships.filter(|ship| ship[store] + ship[`${store}_space`] > 0);
    amount * each / carriers.sum(|ship| ship.class.handling_rate)
}

/// The same for filling up at a colony, which fuels every ship at once.
fn seconds_at(colony, fleet, store) {
    let wanted = if store == "fuel" { fleet.ships.max(|ship| ship.fuel_space) ?? 0.0 } else { space(fleet, store) };
    seconds(fleet, store, min(wanted, colony[store]))
}

/// How much an order can load from its target: what is there, what fits, and what it asks for.
fn loadable(fleet, store, order) {
    let most = min(order.target[store], space(fleet, store));
    if order.quantity > 0 { min(most, order.quantity) } else { most }
}
