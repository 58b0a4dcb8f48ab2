// Defect 6: a waypoint at the same spot is reused, whichever fleet it was made for.

fn may_reuse(waypoint, name, fleet) {
    true
}
