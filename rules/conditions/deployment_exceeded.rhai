// Any ship has been out for more months than its class is planned for.
fleet.ships.some(|ship| (now() - ship.last_shore_leave) / settings::month > ship.class.planned_deployment)
