// Lets its target go.
droid.target = ();
true
