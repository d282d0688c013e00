"""The window: the only user of Qt."""

# Before Qt, which would bind the system's C++ library: that is too old for the sqlite3 of a conda-built Python.
import sqlite3  # noqa: F401
