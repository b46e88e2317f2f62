"""What the tables hold, as values that never change."""
