// Closes up on the convoy again after each `interval`, for as long as the order stands.
order.stage = "moving";
wait(params.interval)
