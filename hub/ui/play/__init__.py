"""Playing a game: its session, its screen, and the games that are open."""
