// The droid's health.
droid.health
