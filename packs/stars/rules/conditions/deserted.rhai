// The last colonist has left.
planet.colonists == 0
