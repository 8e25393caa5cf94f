"""Comparing solvers: running the trials, and adding them up."""
