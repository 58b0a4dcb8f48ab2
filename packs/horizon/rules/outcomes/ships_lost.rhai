// It grows by one for each ship that is destroyed.
-all("ship").len
