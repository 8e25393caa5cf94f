"""The arena's keys, for a round played alone against bots."""
