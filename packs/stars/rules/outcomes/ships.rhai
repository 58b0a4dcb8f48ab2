// The ships of every race.
all("ship").len
