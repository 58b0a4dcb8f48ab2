// Lifts the limits that last for one year.
all("race").update("has_stolen", |race| false);
all("fleet").update("halted", |fleet| false);
