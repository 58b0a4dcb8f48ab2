// The other fleets that are free to move, each after the fleet that it follows.
all("fleet").filter(|fleet| fleet.course != () && !fleet.in_ring).sorted_by(|fleet| fleet.turn)
