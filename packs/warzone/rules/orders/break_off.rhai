// Gives up a skirmish for the way back, which is next in its queue. Its weapon stays on the enemy.
if droid.task != "skirmish" { return false; }
delete(droid.queue[0]);
droid.log("breaking_off", `${droid} is returning to its post`);
true
