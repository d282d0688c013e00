"""The lessons that games share: cards, chips, paying, the order of a round, and the floor."""
