// Moving cargo between its holders: planets, fleets, salvage and packets.

fn minerals() {
    all("cargo").filter(|cargo| cargo.mineral)
}

fn is_holder(place) {
    place.kind in ["planet", "fleet", "salvage", "packet"]
}

/// The race that a holder belongs to, if any.
fn owner(holder) {
    if holder.kind in ["planet", "fleet"] { holder.race } else { () }
}

/// The whole kT that so much of a cargo takes up.
fn kt(cargo, amount) {
    (amount + cargo.per_kt - 1) / cargo.per_kt
}

fn weight(fleet) {
    all("cargo").sum(|cargo| kt(cargo, fleet[cargo.key])).to_int()
}

fn mineral_weight(holder) {
    minerals().sum(|mineral| holder[mineral.key])
}

/// How much more of a cargo fits in a fleet, counting what is spare of its last kT.
fn room(fleet, cargo) {
    let aboard = fleet[cargo.key];
    max(0, (fleet.hold - fleet.laden + kt(cargo, aboard)) * cargo.per_kt - aboard)
}

/// A race can take what is its own, and minerals that are nobody's.
fn may_take(race, holder, cargo) {
    owner(holder) == race || cargo.mineral && owner(holder) == ()
}

/// A race can give minerals to anyone, and colonists only to its own.
fn may_give(race, holder, cargo) {
    cargo.mineral || owner(holder) == race
}

/// Moves as much as is there and fits, up to `most` if that is given. Gives the amount moved.
fn shift(from, to, cargo, most) {
    let amount = min(from[cargo.key], most ?? from[cargo.key]);
    if to.kind == "fleet" { amount = min(amount, room(to, cargo)); }
    from[cargo.key] -= amount;
    to[cargo.key] += amount;
    amount
}

/// Gives a holder a percentage of the minerals in a source, which may be a design's cost. The source keeps its own.
fn recover(holder, source, percent) {
    for mineral in minerals() {
        holder[mineral.key] += maths::whole_share(source[mineral.key], percent);
    }
}

/// Takes a percentage from each mineral, rounded up, and removes the holder once it is empty.
fn decay(holder, percent) {
    for mineral in minerals() {
        holder[mineral.key] = maths::whole_share(holder[mineral.key], 100 - percent);
    }
    if mineral_weight(holder) == 0 { waypoints::vanish(holder); }
}
