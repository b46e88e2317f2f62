"""Schedules, deadlines, dates and lengths of time."""
