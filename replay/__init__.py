"""A mahjong referee."""
