-- Searches, routes and queueing in Lua, with the same indexes and caches as Watchbill's.
local world = ...
local sqrt, sin, cos, floor, huge, TAU = math.sqrt, math.sin, math.cos, math.floor, math.huge, 2 * math.pi
local now, version = 0.0, 1

local function put_on_orbit(place, x, y)
    local turns = now / place.orbit_period
    local angle = TAU * (turns - floor(turns) + place.orbit_phase / 360)
    place.x, place.y = x + place.orbit_radius * cos(angle), y + place.orbit_radius * sin(angle)
end

-- Only moons have a centre, and that has none of its own.
local function place(body)
    if body.placed == now then return end
    local centre = body.centre
    if centre then
        if centre.placed ~= now then
            centre.placed = now
            put_on_orbit(centre, 0.0, 0.0)
        end
        put_on_orbit(body, centre.x, centre.y)
    else
        put_on_orbit(body, 0.0, 0.0)
    end
    body.placed = now
end

local function short_cut(system, x, y)
    local points = system.short_cuts
    if not points[1] then return huge, false end
    if system.charted ~= now then
        system.charted = now
        for index = 1, #points do put_on_orbit(points[index], 0.0, 0.0) end
    end
    local least, best = huge, false
    for index = 1, #points do
        local point = points[index]
        local dx, dy = point.x - x, point.y - y
        local distance = sqrt(dx * dx + dy * dy)
        if distance < least then least, best = distance, point end
    end
    return least, best
end

local function travel(system, from, to)
    local dx, dy = from.x - to.x, from.y - to.y
    local straight, jump = sqrt(dx * dx + dy * dy), short_cut(system, from.x, from.y) + short_cut(system, to.x, to.y)
    return jump < straight and jump or straight
end

local function cross_system(system, from, to, queue)
    local before, entry = short_cut(system, from.x, from.y)
    if not entry then return end
    local after, exit = short_cut(system, to.x, to.y)
    local dx, dy = from.x - to.x, from.y - to.y
    if entry ~= exit and before + after < sqrt(dx * dx + dy * dy) then
        queue[#queue + 1] = { action = "lagrange_jump", target = entry.id, exit = exit.id }
    end
end

-- A sieve remembers, for each system, the members that pass its first test and where they are.
local function sieve(select, place_of, lasting)
    return { select = select, place_of = place_of, lasting = lasting, systems = {}, misses = {} }
end

local function sift(sought, system)
    local sifted = sought.systems[system.id]
    if sifted.placed == now then return sifted end
    if sifted.version ~= version and not (sought.lasting and sifted.version > 0) then
        sifted.version, sifted.count = version, sought.select(system, sifted.members)
    end
    sifted.placed = now
    local place_of = sought.place_of
    if place_of then
        local members, xs, ys, vias = sifted.members, sifted.xs, sifted.ys, sifted.vias
        for index = 1, sifted.count do
            local body = place_of(members[index])
            place(body)
            xs[index], ys[index], vias[index] = body.x, body.y, (short_cut(system, body.x, body.y))
        end
    end
    return sifted
end

local function itself(body) return body end
local function body_of(colony) return colony.body end

local sieves = {}
for _, race in ipairs(world.race) do
    local id = race.id
    race.bodies = sieve(function(system, members)
        local list, count = system.bodies, 0
        for index = 1, #list do
            local body = list[index]
            if not body.surveyed_by[id] and not body.fixed and not body.banned_by[id] then
                count = count + 1
                members[count] = body
            end
        end
        return count
    end, itself, false)
    race.systems = sieve(function(system)
        local list = system.bodies
        for index = 1, #list do
            local body = list[index]
            if not body.surveyed_by[id] and not body.fixed and not body.banned_by[id] then return 1 end
        end
        return 0
    end, false, false)
    for action, store in pairs({ refuel_from_colony = "fuel", resupply_from_colony = "msp" }) do
        race[action] = sieve(function(system, members)
            local list, count = system.colonies, 0
            for index = 1, #list do
                local colony = list[index]
                if colony.race == id and colony[store] > 0 and colony.spaceport then
                    count = count + 1
                    members[count] = colony
                end
            end
            return count
        end, body_of, store == "msp")
    end
    for _, sought in ipairs({ race.bodies, race.systems, race.refuel_from_colony, race.resupply_from_colony }) do
        table.insert(sieves, sought)
        for system = 1, #world.system do
            sought.systems[system] = { version = 0, placed = -1, count = 0, members = {}, xs = {}, ys = {}, vias = {} }
        end
    end
    race.networks = {}
    for index = 1, 2 * #world.system do race.networks[index] = false end
end

-- With a `claimant`, a member that this race has claimed is passed over.
local function nearest(sifted, system, x, y, limit, claimant)
    local to_short_cut = short_cut(system, x, y)
    local members, xs, ys, vias = sifted.members, sifted.xs, sifted.ys, sifted.vias
    local least, best = limit, false
    for index = 1, sifted.count do
        local dx, dy = x - xs[index], y - ys[index]
        local distance, jump = sqrt(dx * dx + dy * dy), to_short_cut + vias[index]
        if jump < distance then distance = jump end
        if distance < least then
            local member, free = members[index], true
            if claimant then
                local claims = member.claims
                if claims[1] then
                    for claim = 1, #claims do
                        if claims[claim] == claimant then free = false end
                    end
                end
            end
            if free then least, best = distance, member end
        end
    end
    return best, least
end

local function network_key(fleet)
    local ships = fleet.ships
    for index = 1, #ships do
        if ships[index].class.jump_drive then return 0 end
    end
    return 1
end

local function by_id(one, other) return one.id < other.id end

local function explore(network, race, can_jump)
    local layers, entries = network.layers, network.entries
    local layer, fresh = {}, {}
    for _, system in ipairs(layers[#layers]) do
        for _, link in ipairs(system.links) do
            local beyond = link.link.system
            if link.explored_by[race] and (can_jump or link.stabilised) and (fresh[beyond] or not entries[beyond]) then
                if not fresh[beyond] then
                    fresh[beyond], entries[beyond], layer[#layer + 1] = true, {}, beyond
                end
                table.insert(entries[beyond], link)
            end
        end
    end
    table.sort(layer, by_id)
    layers[#layers + 1] = layer
    return layer
end

-- The stops of `shortest`, which are reused so that it makes no garbage.
local stop_system, stop_place, stop_to_go, stop_next = {}, {}, {}, {}

local function via(stop, from)
    local goal = stop_place[stop]
    return goal and stop_to_go[stop] + travel(stop_system[stop], from, goal) or 0.0
end

-- The least travel to a goal by the fewest transits, and the stop that it begins with.
local function shortest(network, fleet, system, goal)
    stop_system[1], stop_place[1], stop_to_go[1], stop_next[1] = system, goal, 0.0, 0
    local first, last, home, entries = 1, 1, fleet.system, network.entries
    while stop_system[first] ~= home do
        local count = last
        for onward = first, last do
            local links = entries[stop_system[onward]]
            for index = 1, #links do
                local link = links[index]
                local to_go, slot = via(onward, link.link), count + 1
                for known = last + 1, count do
                    if stop_place[known] == link then slot = known end
                end
                if slot > count or to_go < stop_to_go[slot] then
                    stop_system[slot], stop_place[slot], stop_to_go[slot], stop_next[slot] = link.system, link, to_go, onward
                    if slot > count then count = slot end
                end
            end
        end
        first, last = last + 1, count
    end
    local least, best = huge, first
    for stop = first, last do
        local total = via(stop, fleet)
        if total < least then least, best = total, stop end
    end
    return least, best
end

local hit_link, hit_distance, hit_target = {}, {}, {}
local last_network

-- With `done`, the systems themselves are sought, and those marked in it are passed over.
local function nearest_elsewhere(sought, fleet, done)
    local race, home, mode = fleet.race, fleet.system, network_key(fleet)
    local key = 2 * home.id - mode
    local miss = sought.misses[key]
    if miss then
        local open = false
        for index = 1, #miss do
            local system = miss[index]
            if system ~= home and not (done and done[system.id]) then open = true break end
        end
        if not open then return false end
    end
    local network = race.networks[key]
    if not network then
        network = { layers = { { home } }, entries = { [home] = {} } }
        race.networks[key] = network
    end
    last_network = network
    local depth, hits, near_misses = 1, 0, false
    repeat
        depth = depth + 1
        local layer = network.layers[depth] or explore(network, race.id, mode == 0)
        for index = 1, #layer do
            local system = layer[index]
            local sifted = sift(sought, system)
            if sifted.count > 0 then
                if done and done[system.id] then
                    near_misses = near_misses or {}
                    near_misses[#near_misses + 1] = system
                else
                    local links = network.entries[system]
                    for entry = 1, #links do
                        local link, target, distance = links[entry], system, 0.0
                        if not done then target, distance = nearest(sifted, system, link.link.x, link.link.y, huge, false) end
                        hits = hits + 1
                        hit_link[hits], hit_distance[hits], hit_target[hits] = link, distance, target
                    end
                end
            end
        end
    until hits > 0 or not layer[1]

    if hits == 0 then
        near_misses = near_misses or {}
        if sift(sought, home).count > 0 then near_misses[#near_misses + 1] = home end
        local misses, layers = sought.misses, network.layers
        for number = 1, #layers do
            local layer = layers[number]
            for index = 1, #layer do misses[2 * layer[index].id - mode] = near_misses end
        end
        return false
    end
    local least, best = huge, 1
    if hits > 1 then
        for hit = 1, hits do
            local link = hit_link[hit]
            local total = shortest(network, fleet, link.system, link) + hit_distance[hit]
            if total < least then least, best = total, hit end
        end
    end
    return hit_target[best]
end

-- Queues the way to what `nearest_elsewhere` has just found.
local function route(fleet, system, goal)
    local queue, from = fleet.queue, fleet
    if system ~= fleet.system then
        local _, stop = shortest(last_network, fleet, system, goal)
        while stop_next[stop] > 0 do
            local link = stop_place[stop]
            cross_system(link.system, from, link, queue)
            queue[#queue + 1] = { action = "standard_transit", target = link.id }
            from, stop = link.link, stop_next[stop]
        end
    end
    if goal then cross_system(system, from, goal, queue) end
end

local searches = {}

function searches.nearest_body(fleet, from, limit)
    local race, system = fleet.race, fleet.system
    local sifted = sift(race.bodies, system)
    if sifted.count == 0 then return false end
    return (nearest(sifted, system, from.x, from.y, limit, race.id))
end

function searches.nearest_system(fleet)
    local race = fleet.race
    return nearest_elsewhere(race.systems, fleet, race.survey_done)
end

function searches.nearest_colony(fleet, action)
    local sought, system = fleet.race[action], fleet.system
    local sifted = sift(sought, system)
    if sifted.count > 0 then return (nearest(sifted, system, fleet.x, fleet.y, huge, false)) end
    return nearest_elsewhere(sought, fleet, false)
end

function searches.send_to_body(fleet, from, body)
    local queue = fleet.queue
    cross_system(fleet.system, from, body, queue)
    queue[#queue + 1] = { action = "geological_survey", target = body.id }
end

function searches.send_to_system(fleet, system)
    route(fleet, system, false)
end

function searches.send_to_colony(fleet, colony, action)
    route(fleet, colony.body.system, colony.body)
    local queue = fleet.queue
    queue[#queue + 1] = { action = action, target = colony.id }
end

function searches.cleared() end

function searches.noted() end

function searches.changed()
    now, version = world.time, version + 1
    for _, sought in ipairs(sieves) do sought.misses = {} end
end

return searches
