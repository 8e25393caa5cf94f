"""The Explain screen, which steps through a solver's run."""
