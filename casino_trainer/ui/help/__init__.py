"""What F1 opens."""
