"""The parts from which a game against the house is built."""
