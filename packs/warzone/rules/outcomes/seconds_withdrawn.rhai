// The droid is on a trip to be repaired or rearmed, or to its base.
droid.withdrawing
