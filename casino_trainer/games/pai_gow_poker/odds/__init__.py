"""The chances of Pai Gow Poker, worked out over classes of hands."""
