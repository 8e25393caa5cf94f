"""Maze: walk from the start to an exit, or watch a solver find the way."""
