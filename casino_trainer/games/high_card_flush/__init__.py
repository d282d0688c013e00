"""High Card Flush."""
