"""Hands whose value the table states, for platforms with their own pattern table."""
