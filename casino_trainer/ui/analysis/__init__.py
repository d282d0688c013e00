"""The Analyzer screen's pages."""
