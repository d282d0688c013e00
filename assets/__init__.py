"""Fonts and artwork."""
