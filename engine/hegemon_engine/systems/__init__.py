"""What changes the world, one file a system."""
