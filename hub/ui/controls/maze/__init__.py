"""Maze's keys and clicks."""
