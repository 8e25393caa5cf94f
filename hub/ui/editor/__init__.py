"""Writing scenarios: in the hub beside a live picture, or in the player's own editor."""
