"""Map coloring's keys and clicks."""
