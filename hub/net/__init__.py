"""Playing a game with seats over a connection: the protocol, the referee and the client."""
