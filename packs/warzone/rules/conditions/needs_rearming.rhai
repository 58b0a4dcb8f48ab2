// It is empty, and not on a player's errand. Once it has landed at base, it waits there for a pad.
droid.out_of_ammo && !droid.withdrawing && droid.primary != "move"
    && (!droid.landed || trips::possible(droid.player, get("actions", "rearm")))
