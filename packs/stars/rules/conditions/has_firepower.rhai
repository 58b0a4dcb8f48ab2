// The side has not yet fired all that it brought to the battle.
side.firepower > 0.0
