"""Running a user's solver in a process of its own: a Python file, a program or an mms mouse."""
