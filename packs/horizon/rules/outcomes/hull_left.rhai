// The ship's hull.
ship.hull
