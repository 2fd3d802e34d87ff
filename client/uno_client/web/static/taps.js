// What the player does. A tap does only what was showing when it was meant.
