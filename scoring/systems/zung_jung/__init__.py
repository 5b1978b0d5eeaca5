"""Zung Jung 3.3, by Alan Kwan: 44 patterns that add up."""
