"""The maze on screen: a scene says what each tile is, and a scale says how large to draw it."""
