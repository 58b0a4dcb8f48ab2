// The component is on, and the pool that it restores has reached its Max.
params.component in ship.running && components::at_max(ship, params.component, ship)
