"""Drawing on a grid of cells, in whatever colors and glyphs the terminal has."""
