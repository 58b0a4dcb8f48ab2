// A droid decides nothing on its way to a station, a pad or its base.
!droid.withdrawing
