"""Lianliankan: clear pairs of twin tiles that a line with at most two turns can join."""
