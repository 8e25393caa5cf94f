"""The parts of `gamehub compare`: running the trials, adding them up, and showing them."""
