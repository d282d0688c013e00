"""What Four Card Poker and Crazy 4 Poker share: reading hands, mistakes, lessons and the solver."""
