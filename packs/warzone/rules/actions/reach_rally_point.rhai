// Ends the way back from repair. A truck guards the rally point even when it is set to hold position.
if droid.mobility in droid.role.guards_rally_point_on { droid.primary = "guard"; }
done()
