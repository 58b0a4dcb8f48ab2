// Notes that the patrol has reached this stop, so that after a diversion it goes on to the next.
patrols::reached(fleet.standing, order);
patrols::reached(fleet.conditional, order);
done()
