// Each player's oil comes in.
all("player").update("power", |player| player.power + player.income * increment());
