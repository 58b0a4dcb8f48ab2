// Moves the trader a year along its course, and the waypoints aimed at it too.
flight::drift(trader, trader.exit_x, trader.exit_y);
true
