"""Dealing a whole round, act by act."""
