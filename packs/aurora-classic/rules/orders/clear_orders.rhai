// Defect 7: empties the queue but keeps nothing, so a conditional pass puts the old one back.
fleet.queue.clear();
false
