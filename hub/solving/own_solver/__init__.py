"""Running a user's solver in a child process that can be killed.

`solver` is the hub's side and `child` the other; `process` joins them, and `mirror` keeps the
child's copy of the game current. docs/api.md is the user's view of it.
"""
