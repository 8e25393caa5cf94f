"""The lanes autopilot. `pilot` plays, on the one-way lanes that `layout` lays on a board."""
