"""The training log: the only user of sqlite-utils."""
