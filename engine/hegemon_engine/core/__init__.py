"""Grids, dice and numbers that explain themselves: nothing here knows the game."""
