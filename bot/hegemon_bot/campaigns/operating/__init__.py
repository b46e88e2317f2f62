"""Automatic backups, restoring one, and making up for an outage."""
