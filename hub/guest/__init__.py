"""The hub as a remote player gets it. All of this runs in that player's own process."""
