// As in `aurora`, but an NPR hauls no mines.
!fleet.race.npr && previous()
