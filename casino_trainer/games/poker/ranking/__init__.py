"""Hand rankings. Each gives a value that compares as the hands do."""
