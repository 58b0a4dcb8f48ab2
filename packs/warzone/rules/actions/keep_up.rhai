// Stays within the order's range of a target that may move, for as long as that exists.
order.stage = "moving";
wait(settings::work_interval)
