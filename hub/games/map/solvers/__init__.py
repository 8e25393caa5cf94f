"""The six solvers, and the searches that they are made of."""
