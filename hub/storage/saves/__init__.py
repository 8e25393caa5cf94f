"""Saved games. A save and a replay are the same file: docs/replays.md describes it."""
