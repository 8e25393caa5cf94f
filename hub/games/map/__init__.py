"""Map coloring: give every region a color that none of its neighbors has."""
