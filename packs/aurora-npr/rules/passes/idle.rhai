// As in `aurora`, less the NPR fleets that can only look for fuel.
previous() && !readiness::grounded(fleet)
