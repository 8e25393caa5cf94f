"""The face of map coloring: a drawing, a diagram or a list, and the keys that color it."""
