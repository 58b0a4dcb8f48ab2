// The fleet's next move goes through an enemy minefield at more than the safe warp.
!fleet.halted && fleet.course.warp > settings::safe_warp && !flight::minefields_ahead(fleet, flight::stride(fleet)).is_empty
