"""Changing the theme, glyphs, language and keys."""
