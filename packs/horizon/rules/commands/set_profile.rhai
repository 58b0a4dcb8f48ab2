// Changes the profile of a docked ship.
if !ship.docked { refuse(`${ship} must be docked at a Base Station to change its profile`); }
ship.profile = profile;
