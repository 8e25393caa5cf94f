"""The first screen: continue a game, or pick one."""
