"""The duel: its protocol, its referee, and the two ends of its connection."""
