"""Running solvers: users' own, many at once for a comparison, and to judge a scenario."""
