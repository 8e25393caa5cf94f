"""Drawing the Explain view: a board with what a solver knows, its pseudocode and its data."""
