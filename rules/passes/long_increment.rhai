// Standing orders wait for an increment of more than `longer_than` seconds.
increment() > params.longer_than
