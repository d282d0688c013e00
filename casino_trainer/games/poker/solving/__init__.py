"""Counting that the solvers of the house poker games share."""
