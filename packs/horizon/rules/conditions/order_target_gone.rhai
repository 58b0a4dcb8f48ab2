// The Order's target no longer exists, or is a ship that has docked.
let target = ship.order_target;
!exists(target) || target.kind == "ship" && target.docked
