// Sets the level: 0 is Off, 1 is Maintain Target, and 2 is Switch Target.
ai::set_level(ship, level);
