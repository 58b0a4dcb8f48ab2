// A fleet's option boxes, and its survey radius as stored.
[
    ["Copy Standing on Detach", fleet.copy_standing],
    ["Copy Conditional on Detach", fleet.copy_conditional],
    ["Include Squadrons", fleet.include_squadrons],
    ["Ignore Standing Orders", fleet.ignore_standing],
    ["Ignore Conditional Orders", fleet.ignore_conditional],
    ["Maximum Geological Survey Radius", fleet.max_order_distance],
]
