-- Links the rows of a generated world to each other, and adds the fields that the rules keep.
local world = ...

for _, race in ipairs(world.race) do race.survey_done = {} end
for _, system in ipairs(world.system) do
    system.bodies, system.colonies, system.links, system.short_cuts = {}, {}, {}, {}
    system.charted = -1
    for _, race in ipairs(world.race) do race.survey_done[system.id] = false end
end

-- A set of races, as an array of flags. One that changes is filled again, so that it stays near its body.
function world.race_set(races, set)
    set = set or {}
    for race = 1, #world.race do set[race] = false end
    for _, race in ipairs(races) do set[race] = true end
    return set
end

for _, body in ipairs(world.body) do
    body.system = world.system[body.system]
    body.centre = body.orbits and world.body[body.orbits] or false
    body.surveyed_by, body.banned_by, body.fixed = world.race_set(body.surveyed_by), world.race_set({}), false
    body.claims, body.placed, body.x, body.y = {}, -1, 0.0, 0.0
    table.insert(body.system.bodies, body)
end
for _, link in ipairs(world.jump_point) do
    link.system, link.link = world.system[link.system], world.jump_point[link.link]
    link.explored_by = world.race_set(link.explored_by)
    table.insert(link.system.links, link)
end
for _, point in ipairs(world.lagrange_point) do
    point.x, point.y = 0.0, 0.0
    table.insert(world.system[point.system].short_cuts, point)
end
for _, colony in ipairs(world.population) do
    colony.body = world.body[colony.body]
    table.insert(colony.body.system.colonies, colony)
end

for _, fleet in ipairs(world.fleet) do
    fleet.race, fleet.system, fleet.ships = world.race[fleet.race], world.system[fleet.system], {}
    fleet.limit, fleet.diverted, fleet.cycle_moves, fleet.redeployed = 1, false, false, false
    fleet.ignore_standing, fleet.ignore_conditional, fleet.civilian = false, false, false
    for _, order in ipairs(fleet.queue) do order.target = tonumber(order.target:sub(6)) end
end
-- A ship is made afresh, so that the tables that one fleet's tests read lie together.
for id, row in ipairs(world.ship) do
    local ship = { class = world.ship_class[row.class], fuel = row.fuel, msp = row.msp, overhaul_ends = 0.0, in_shipyard = false }
    world.ship[id] = ship
    table.insert(world.fleet[row.fleet].ships, ship)
end

world.time = 0.0
return world
