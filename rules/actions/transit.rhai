// Crosses a jump point, which the race has then explored from both ends.
let point = order.target;
if point.link == () { return failed(`${fleet} cannot transit ${point}, which leads nowhere`); }
if !fleet.can_jump && !point.stabilised { return failed(`${fleet} has no jump drive, and ${point} is not stabilised`); }
for end in [point, point.link] {
    if !(fleet.race in end.explored_by) { end.explored_by.push(fleet.race); }
}
fleet.put_at(point.link);
fleet.entry_point = point.link;
done()
