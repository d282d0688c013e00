"""Sitting down as a player, with no Qt: the bankroll, the graded decisions, and games against the computer."""
