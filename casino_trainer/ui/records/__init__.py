"""What the Progress and Supervisor screens share."""
