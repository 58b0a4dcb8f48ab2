// The first fleet at a position takes all that are there into its company, so that each position is looked at once.
if fleet.host != () { return; }
for other in all("fleet").near(fleet, 0) { other.host = fleet; }
