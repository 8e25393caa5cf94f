"""The arena: two to eight snakes on one board, under Battlesnake's standard rules."""
