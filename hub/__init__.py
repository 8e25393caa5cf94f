"""Four small games for the terminal, each with solvers that you can watch think."""

__version__ = "1.0.0"
