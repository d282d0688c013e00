"""Exact returns, best play, strategy cards and simulation. Importing the package loads no NumPy."""
