// WZ-18: a retreating VTOL with full ammunition lands beside the pad.
let order = trips::start(droid, params.trip);
if order?.action == params.trip && droid.ammo == droid.max_ammo { order.range = params.beside; }
order != ()
