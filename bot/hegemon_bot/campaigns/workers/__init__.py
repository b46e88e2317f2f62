"""The worker processes, and the jobs that make worlds and play turns in them."""
