"""Two to four solvers side by side, on one scenario and seed."""
