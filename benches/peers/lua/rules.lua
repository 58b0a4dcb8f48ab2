-- The two passes and their rules, over the searches of `tables.lua` or `host.lua`.
local world, searches = ...
local nearest_body, nearest_system, nearest_colony = searches.nearest_body, searches.nearest_system, searches.nearest_colony
local send_to_body, send_to_system, send_to_colony = searches.send_to_body, searches.send_to_system, searches.send_to_colony
local cleared, noted = searches.cleared, searches.noted
local fleets, bodies = world.fleet, world.body
local RADII = { 10e9, 12e9, 15e9 }
local events, event_count = {}, 0

local function log(text)
    event_count = event_count + 1
    events[event_count] = text
end

local function clear_queue(fleet)
    local queue, race = fleet.queue, fleet.race.id
    for index = #queue, 1, -1 do
        local order = queue[index]
        if order.action == "geological_survey" then
            local claims = bodies[order.target].claims
            for claim = #claims, 1, -1 do
                if claims[claim] == race then table.remove(claims, claim) break end
            end
        end
        queue[index] = nil
    end
    fleet.diverted = false
end

local function in_service(fleet, now)
    local ships = fleet.ships
    local count = #ships
    for index = 1, count do
        local ship = ships[index]
        if ship.overhaul_ends > now or ship.in_shipyard then return false end
    end
    return count > 0
end

local conditions = {}

function conditions.fuel_30(fleet)
    local ships = fleet.ships
    for index = 1, #ships do
        local ship = ships[index]
        local capacity = ship.class.fuel_capacity
        if capacity > 0 and ship.fuel * 100 <= capacity * 30 then return true end
    end
    return false
end

function conditions.msp_20(fleet)
    local ships = fleet.ships
    for index = 1, #ships do
        local ship = ships[index]
        local capacity = ship.class.msp_capacity
        if capacity > 0 and ship.msp * 100 <= capacity * 20 then return true end
    end
    return false
end

local function no_destination(fleet, rule)
    if not fleet.race.npr then
        log(fleet.name .. " is unable to carry out its standing order (" .. rule.description .. ") as there is no suitable destination")
    end
    return false
end

local function survey(fleet)
    local race, from = fleet.race, fleet
    for attempt = 1, 5 do
        local body = nearest_body(fleet, from, RADII[fleet.limit])
        if body then
            if race.npr then fleet.redeployed = true end
            send_to_body(fleet, from, body)
            local claims = body.claims
            claims[#claims + 1] = race.id
            from = body
        else
            if not race.survey_done[fleet.system.id] then
                race.survey_done[fleet.system.id] = true
                noted(race)
            end
            if not (attempt == 1 and race.npr and fleet.limit < 3) then break end
            fleet.limit = fleet.limit + 1
        end
    end
    return from ~= fleet
end

local function move_to_survey(fleet, rule)
    local system = nearest_system(fleet)
    if not system then return no_destination(fleet, rule) end
    send_to_system(fleet, system)
    return true
end

-- The old queue is dropped only once there is somewhere to go, which saves restoring it.
local function visit_colony(fleet, rule)
    local colony = nearest_colony(fleet, rule.action)
    if not colony then return no_destination(fleet, rule) end
    log("As per standing orders " .. fleet.name .. " is moving to " .. colony.name)
    if fleet.queue[1] then
        clear_queue(fleet)
        cleared(fleet)
    end
    send_to_colony(fleet, colony, rule.action)
    return true
end

local orders = {
    survey_five_bodies = { run = survey, description = "SV: Five System Bodies" },
    move_to_geosurvey_system = { run = move_to_survey, description = "MV: Geosurvey System" },
    refuel_at_colony = { run = visit_colony, description = "LG: Refuel at Colony", action = "refuel_from_colony" },
    resupply_at_colony = { run = visit_colony, description = "LG: Resupply at Colony", action = "resupply_from_colony" },
}
for _, fleet in ipairs(fleets) do
    for index, rule in ipairs(fleet.standing) do fleet.standing[index] = orders[rule.order] end
    for _, rule in ipairs(fleet.conditional) do rule.when, rule.order = conditions[rule.when], orders[rule.order] end
end

local rules = {}

function rules.conditional()
    local now = world.time
    for index = 1, #fleets do
        local fleet = fleets[index]
        local list = fleet.conditional
        if list[1] and not fleet.diverted and not fleet.ignore_conditional and in_service(fleet, now) then
            for position = 1, #list do
                local rule = list[position]
                if rule.when(fleet) then
                    if rule.order.run(fleet, rule.order) then fleet.diverted, fleet.cycle_moves = true, false end
                    break
                end
            end
        end
    end
end

function rules.standing()
    local now = world.time
    for index = 1, #fleets do
        local fleet = fleets[index]
        local list = fleet.standing
        if list[1] and not fleet.queue[1] and not fleet.ignore_standing and in_service(fleet, now) then
            local kept = false
            for position = 1, #list do
                local rule = list[position]
                kept = rule.run(fleet, rule)
                if kept then break end
            end
            if kept then
                fleet.diverted, fleet.cycle_moves = false, false
            elseif not fleet.race.npr and not fleet.civilian then
                local text = fleet.name .. " is unable to carry out its standing orders: "
                for position = 1, #list do text = text .. list[position].description .. "    " end
                log(text)
            end
        end
    end
    for index = #fleets, 1, -1 do
        local fleet = fleets[index]
        if not fleet.ships[1] and fleet.race.npr then table.remove(fleets, index) end
    end
end

function rules.change(changes)
    world.time = changes.time
    for _, change in ipairs(changes.fuel) do world.ship[change[1]].fuel = change[2] end
    for _, change in ipairs(changes.stocks) do world.population[change[1]].fuel = change[2] end
    for _, change in ipairs(changes.surveyed) do world.race_set(change[2], bodies[change[1]].surveyed_by) end
    for _, change in ipairs(changes.queues) do
        local fleet = fleets[change[1]]
        clear_queue(fleet)
        for index, body in ipairs(change[2]) do fleet.queue[index] = { action = "move_to_location", target = body } end
    end
    searches.changed()
end

function rules.outcome()
    local queues, logged = {}, events
    for index, fleet in ipairs(fleets) do queues[index] = fleet.queue end
    events, event_count = {}, 0
    return queues, logged
end

return rules
