"""The lanes autopilot. docs/snake.md explains why it cannot lose.

`layout` and `repair` lay one-way `lanes` on a board, and `autopilot` plays on them. Its routes come
from `planner` (with `forecast`, `beam_search` and `bitsets`) or, on a large board, `fast_planner`
(with `safe_steps`). `rescue` brings back a snake that is off the lanes.
"""
