// Attaches artillery to a sensor tower, or a VTOL to a strike tower.
if tower.player != droid.player || !tower.finished || !(droid.role in tower.design.directs) {
    refuse(`${tower} cannot direct ${droid}`);
}
teams::detach(droid);
droid.tower = tower;
orders::stand_down(droid);
