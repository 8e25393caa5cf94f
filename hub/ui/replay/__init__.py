"""Saved games: the browser, the viewer, and the export dialog."""
