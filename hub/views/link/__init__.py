"""Lianliankan on screen."""
