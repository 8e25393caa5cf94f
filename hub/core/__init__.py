"""What every game shares: rules, solvers, timelines, grids and errors. Knows no game."""
