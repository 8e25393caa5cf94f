"""Running a user's Python file in a child process: `solver` is the hub's side."""
