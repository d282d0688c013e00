"""The machinery that solves Double Draw Poker. docs/analyzer.md explains the method."""
