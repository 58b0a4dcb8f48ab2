// The fleet has been in a battle this year.
fleet.side != ()
