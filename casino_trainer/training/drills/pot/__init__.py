"""The dealer's drills for the pot games."""
