// At level 1 a live target is never changed.
ship.level == 1 && ship.target != ()
