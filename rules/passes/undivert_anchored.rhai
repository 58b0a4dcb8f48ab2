// An anchored fleet comes out of each movement step free to be diverted again.
for fleet in all("fleet").filter(|fleet| fleet.anchored) { fleet.diverted = false; }
