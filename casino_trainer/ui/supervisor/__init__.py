"""The Supervisor screen."""
