"""A player's orders, offers and letters."""
