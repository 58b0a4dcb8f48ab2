// Every term holds.
!joins::any_is(fleet, params.of, false)
