"""A driver for POSIX terminals that copes with slow links, stray bytes and hang-ups.

Textual's own driver dies of one stray byte, takes a split arrow key for Esc, and stops the
app's clocks when output blocks. This package replaces it. It reaches past Textual's public API
for its table of keys, its updates, and a driver's fields.
"""
