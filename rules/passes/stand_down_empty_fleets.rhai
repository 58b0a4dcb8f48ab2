// A fleet with no ships loses its orders and its standing rules.
for fleet in all("fleet").filter(|fleet| fleet.ships.is_empty) {
    fleet.parked.clear();
    fleet.queue.clear();
    fleet.standing.clear();
}
