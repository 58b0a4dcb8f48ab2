// The enemy droids that a player can see.
all("droid").filter(|enemy| enemy.player != player && sight::visible(enemy, player)).map(|enemy| label(enemy))
