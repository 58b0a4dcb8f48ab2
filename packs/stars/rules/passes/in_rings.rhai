// The members of rings, in id order.
all("fleet").filter(|fleet| fleet.in_ring)
