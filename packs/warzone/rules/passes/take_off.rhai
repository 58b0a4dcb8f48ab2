// A VTOL leaves the ground for any order.
droid.landed = false;
