"""Snake: eat every apple, and fill the board."""
