"""Reports, orders and rules in words, as spans of plain text that each front end escapes."""
