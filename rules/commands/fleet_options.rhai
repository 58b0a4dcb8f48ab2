// A fleet's option boxes, and its survey radius as stored.
let radius = fleet.max_order_distance;
// It shows as a whole number, unless it is too large for one.
try { radius = radius.to_int(); } catch {}
[
    ["Copy Standing on Detach", fleet.copy_standing],
    ["Copy Conditional on Detach", fleet.copy_conditional],
    ["Include Squadrons", fleet.include_squadrons],
    ["Ignore Standing Orders", fleet.ignore_standing],
    ["Ignore Conditional Orders", fleet.ignore_conditional],
    ["Maximum Geological Survey Radius", radius],
]
