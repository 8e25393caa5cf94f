"""The autopilots. `registry` lists them."""
