// The fleets whose standing orders are run.
fleet.queue.is_empty && !fleet.ignore_standing && fleet.in_service
