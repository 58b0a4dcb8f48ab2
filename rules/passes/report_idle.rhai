// Tells the player that none of a fleet's standing orders gave it anything to do.
if orders::watched(fleet) {
    fleet.log("orders_not_possible", `${fleet} is unable to carry out its standing orders: ${orders::standing_summary(fleet)}`);
}
