"""Side bets, each written once. A game lists those that it can carry, and a pay table offers any of them."""
