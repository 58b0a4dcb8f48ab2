// The fleets that are about to land troops on an enemy, in an order drawn by chance.
all("fleet").filter(|fleet| waypoints::is_landing(fleet)).shuffled()
