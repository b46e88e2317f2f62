"""The order sheet: orders as plain text, one a line, read and written against a view."""
