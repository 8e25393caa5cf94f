"""The face of a duel, wherever both boards are shown: in a replay, and to a watcher."""
