// The players go in an order drawn by chance, and each one's transfers in the order entered.
for race in all("race").filter(|race| !race.transfers.is_empty) { race.lot = random(); }
all("transfer").sorted_by(|transfer| transfer.race.lot)
