"""Who has gone for good, and deleting what is stored of them."""
