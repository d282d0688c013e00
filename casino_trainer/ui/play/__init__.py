"""The Play screen's tables."""
