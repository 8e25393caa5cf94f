"""The arena in a room: locally, over the network or on a server."""
