"""A game before its start: its options, its seats and its uploads."""
