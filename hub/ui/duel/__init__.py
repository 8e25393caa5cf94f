"""The Lianliankan duel in the app: its menu, its lobby and its race."""

from hub.ui.duel.menu import open_duel, show_duel

__all__ = ["open_duel", "show_duel"]
