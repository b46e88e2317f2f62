"""What a host does, and what the players vote on."""
