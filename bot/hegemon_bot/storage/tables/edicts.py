"""What a host has decided, until the turn carries it out."""
