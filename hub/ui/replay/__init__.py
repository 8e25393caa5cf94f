"""Saved games: the browser, the viewer, and asciicast files."""
