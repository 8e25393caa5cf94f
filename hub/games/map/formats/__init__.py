"""Readers of other tools' graphs and boundaries."""
