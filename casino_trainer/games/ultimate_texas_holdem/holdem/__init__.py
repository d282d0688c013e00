"""Two cards and a board of five against a dealer's two, with suits cut down to the one that can make a flush."""
