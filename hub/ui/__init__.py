"""The Textual app: screens, shared widgets, and a pane for each game."""
