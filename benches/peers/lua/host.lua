-- Searches, routes and queueing by Watchbill, with Lua closures for the tests. Each collection
-- is made once, and Watchbill remembers its answers until it is told that they have changed.
local world, host = ...
local nearest_from, nearest_anywhere, nearest_elsewhere = host.nearest_from, host.nearest_anywhere, host.nearest_elsewhere
local send, clear, changed = host.send, host.clear, host.changed
local bodies, systems, colonies, jump_points = world.body, world.system, world.population, world.jump_point
local FLEET, BODY, COLONY, SYSTEM = 0, 1, 2, 3

local actions = {}
for _, key in ipairs({ "geological_survey", "refuel_from_colony", "resupply_from_colony" }) do actions[key] = host.action(key) end

local stale_each_sample = {}
local function filter(list, test, stale)
    local filtered, id = host.filter(list, test)
    if stale then table.insert(stale_each_sample, id) end
    return filtered, id
end

for _, race in ipairs(world.race) do
    local id, done = race.id, race.survey_done
    local function wanted(body) return not body.surveyed_by[id] and not body.fixed and not body.banned_by[id] end

    local unsurveyed = filter(host.all("body"), function(body) return wanted(bodies[body]) end, true)
    race.bodies, race.claims_test = filter(unsurveyed, function(body)
        local claims = bodies[body].claims
        for index = 1, #claims do
            if claims[index] == id then return false end
        end
        return true
    end, true)

    local unfinished = filter(host.all("system"), function(system)
        local list = systems[system].bodies
        for index = 1, #list do
            if wanted(list[index]) then return true end
        end
        return false
    end, true)
    race.systems, race.notes_test = filter(unfinished, function(system) return not done[system] end)

    race.refuel_from_colony = filter(host.all("population"), function(index)
        local colony = colonies[index]
        return colony.race == id and colony.fuel > 0 and colony.spaceport
    end, true)
    race.resupply_from_colony = filter(host.all("population"), function(index)
        local colony = colonies[index]
        return colony.race == id and colony.msp > 0 and colony.spaceport
    end)

    race.any_links = filter(host.all("jump_point"), function(link) return jump_points[link].explored_by[id] end)
    race.stable_links = filter(host.all("jump_point"), function(index)
        local link = jump_points[index]
        return link.explored_by[id] and link.stabilised
    end)
end

local function links(fleet)
    local ships = fleet.ships
    for index = 1, #ships do
        if ships[index].class.jump_drive then return fleet.race.any_links end
    end
    return fleet.race.stable_links
end

local searches = {}

function searches.nearest_body(fleet, from, limit)
    local body = nearest_from(fleet.race.bodies, fleet.id, from == fleet and FLEET or BODY, from.id, limit)
    return body and bodies[body]
end

function searches.nearest_system(fleet)
    local system = nearest_elsewhere(fleet.race.systems, fleet.id, links(fleet))
    return system and systems[system]
end

function searches.nearest_colony(fleet, action)
    local colony = nearest_anywhere(fleet.race[action], fleet.id, links(fleet))
    return colony and colonies[colony]
end

-- Lua keeps its own note of the final order, which is all that the rules read.
function searches.send_to_body(fleet, _, body)
    send(fleet.id, BODY, body.id, fleet.race.any_links, actions.geological_survey)
    local queue = fleet.queue
    queue[#queue + 1] = { action = "geological_survey", target = body.id }
    changed(fleet.race.claims_test)
end

local TRANSIT = { action = "standard_transit", target = 0 }

function searches.send_to_system(fleet, system)
    send(fleet.id, SYSTEM, system.id, links(fleet))
    fleet.queue[1] = TRANSIT
end

function searches.send_to_colony(fleet, colony, action)
    send(fleet.id, COLONY, colony.id, links(fleet), actions[action])
    fleet.queue[1] = TRANSIT
end

function searches.cleared(fleet) clear(fleet.id) end

function searches.noted(race) changed(race.notes_test) end

function searches.changed()
    for _, test in ipairs(stale_each_sample) do changed(test) end
end

return searches
