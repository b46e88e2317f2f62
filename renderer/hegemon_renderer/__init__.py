"""Turns what a nation knows into words and pictures."""
