// The trader has reached the end of its course.
geometry::gap(trader, trader.exit_x, trader.exit_y) == 0.0
