// Gathers the fleets at each position into the company of the first, and gives those hosts.
all("fleet").update("host", |fleet| ());
for fleet in all("fleet") {
    if fleet.host != () { continue; }
    for other in all("fleet").near(fleet, 0) { other.host = fleet; }
}
all("fleet").filter(|fleet| fleet.host == fleet)
