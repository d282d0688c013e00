"""The Analyzer screen."""
