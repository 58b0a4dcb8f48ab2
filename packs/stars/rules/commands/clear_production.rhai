// Empties a planet's production queue. Part-paid work is lost.
for project in planet.projects { delete(project); }
