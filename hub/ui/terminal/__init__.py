"""The hub's side of a POSIX terminal, which may be far away, slow, noisy or gone.

Textual's own driver dies of one stray byte, takes a split arrow key for Esc, and stops the
app's clocks when output blocks. This package stands in for it, and is the only code that
reaches past Textual's public API: for its table of keys, and for a driver's protected fields.
"""
