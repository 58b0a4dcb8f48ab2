// Everyone on a planet or aboard a fleet.
all("planet").sum(|planet| planet.colonists) + all("fleet").sum(|fleet| fleet.colonists)
