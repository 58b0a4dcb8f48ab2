// The ships whose A.I. is at work, in fleet order, so that a ship sees what its leader has just decided.
all("ship").filter(|ship| ship.thinking).sorted_by(|ship| ship.rank)
