"""The SSH server: players, presence, referees and leaderboards."""
