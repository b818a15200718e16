"""Measures `boo stress` against other engines, side by side."""
