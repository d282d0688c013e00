"""The counting behind blackjack's solver. Importing any of it loads NumPy."""
