// It grows by one for each droid that is destroyed.
-all("droid").len
