"""Games between players: one engine, and each game a declaration in `catalogue`."""
