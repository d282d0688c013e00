"""What a supervisor brings to a class."""
