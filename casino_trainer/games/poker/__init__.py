"""What the poker games share: rankings, ways to misread a hand, and counting for their solvers."""
