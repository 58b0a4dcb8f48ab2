// WZ-64: a guard that turns back stays roused.
droid.roused = true;
previous()
