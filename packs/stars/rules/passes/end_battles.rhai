// Removes the year's battles with their sides, and breaks up the companies.
for battle in all("battle") { delete(battle); }
all("fleet").update("host", |fleet| ());
