"""Formulas, checks and forecasts. They see what a nation knows, never the world."""
