"""The built-in pay tables, a folder a game."""
