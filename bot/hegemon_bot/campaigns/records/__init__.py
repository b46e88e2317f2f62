"""Results, ratings, charts and chronicles."""
