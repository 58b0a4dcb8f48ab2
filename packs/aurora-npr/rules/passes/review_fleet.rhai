// Notes a change of mission status, and ends a diversion to a source of fuel that has run dry or left.
let status = fleet.mission_status;
if status != fleet.reported_status {
    fleet.reported_status = status;
    fleet.available = status.available;
    fleet.log("mission_status", `${fleet} is now ${status.description}`);
}
if fleet.diverted && fuel::errand(fleet) != () && !fuel::bound_for_fuel(fleet) { fleet.queue.clear(); }
