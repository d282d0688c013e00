"""The parts of the Progress and Supervisor screens."""
