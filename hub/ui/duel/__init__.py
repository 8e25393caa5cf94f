"""The Lianliankan duel in the app: its menu, its lobby and its race."""
