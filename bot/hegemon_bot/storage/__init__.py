"""The database: its tables, the rows they hold, and every query."""
