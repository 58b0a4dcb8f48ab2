// Removes the ships with no hull left. They have had their last shot, so the order of firing favours no one.
for ship in all("ship").filter(|ship| ship.hull <= 0) {
    ship.log("destroyed", `${ship} is destroyed`);
    for player in ship.pilots { ai::release(player); }
    combat::break_contact(ship);
    delete(ship);
}
