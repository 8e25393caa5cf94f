"""The autopilots. `solvers` lists them."""
