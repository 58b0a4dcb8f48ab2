// Removes the year's battles, and their sides with them.
for battle in all("battle") { delete(battle); }
