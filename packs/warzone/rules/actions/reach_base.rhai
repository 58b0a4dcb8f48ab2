// Stops by the headquarters, where a VTOL lands. Any attachment ends here.
droid.landed = droid.role.flies;
teams::detach(droid);
done()
