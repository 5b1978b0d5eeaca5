"""Mahjong scoring."""
