// A ship whose R cannot pay for what is switched on loses all power for a while.
for ship in all("ship").filter(|ship| ship.draw > ship.r) {
    ship.running.clear();
    ship.restarts_at = now() + params.seconds;
    ship.log("shutdown", `${ship} shuts down`);
}
