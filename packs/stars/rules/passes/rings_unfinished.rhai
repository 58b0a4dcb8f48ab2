// A ring has part of its move still to make.
all("fleet").some(|fleet| fleet.ring_moves > 0)
