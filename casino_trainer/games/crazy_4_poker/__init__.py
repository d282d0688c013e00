"""Crazy 4 Poker."""
