// No term holds.
!joins::any_is(fleet, params.of, true)
