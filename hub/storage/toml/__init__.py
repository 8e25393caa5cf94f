"""TOML in and out, with the place of every fault."""
