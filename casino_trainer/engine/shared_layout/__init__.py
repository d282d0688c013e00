"""Games with no cards, whose players all bet on one layout."""
