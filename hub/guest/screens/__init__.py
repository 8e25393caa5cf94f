"""The screens that only a server has, and what it adds to others."""
