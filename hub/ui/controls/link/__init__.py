"""Lianliankan's keys and clicks."""
