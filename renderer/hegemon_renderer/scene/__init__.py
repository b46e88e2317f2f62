"""What a map shows and where, as plain data: no pixels."""
