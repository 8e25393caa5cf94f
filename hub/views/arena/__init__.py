"""Draws the arena."""
