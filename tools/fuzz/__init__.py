"""Coverage-guided fuzzing of all that the hub reads."""
