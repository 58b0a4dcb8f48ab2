// The fleets whose conditional orders are tested.
!fleet.ignore_conditional && fleet.in_service
