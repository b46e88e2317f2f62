"""Many games at once, and what they say of the balance of the game."""
