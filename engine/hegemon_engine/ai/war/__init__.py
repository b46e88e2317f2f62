"""The war advisers. `campaign` runs an offensive; the others each answer one question of it, or of defence."""
