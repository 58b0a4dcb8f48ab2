// The fleets that are at a waypoint. Chance orders them, and so settles who gets what two of them want.
all("fleet").filter(|fleet| fleet.task != ()).shuffled()
