// Chooses the technology that the race's research goes to.
race.studying = field;
