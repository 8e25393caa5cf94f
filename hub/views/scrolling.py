"""Scrolling a board that is larger than the canvas, to keep the player in view."""


def scroll(
    size: int, room: int, focus: int | None, start: int | None, margin: int, jump: bool = False
) -> int:
    """Where a window of `room` begins along a side of `size`. A side that fits is centered.

    The window stays at `start` while `focus` is `margin` or more from both its ends. Otherwise it
    slides just far enough or, with `jump`, centers the focus, which redraws far less often.
    """
    if size <= room:
        return -((room - size) // 2)
    if focus is not None:
        margin = min(margin, (room - 1) // 2)
        least, most = focus + margin - room + 1, focus - margin
        if start is None or (jump and not least <= start <= most):
            start = focus - room // 2
        start = max(least, min(start, most))
    return max(0, min(start or 0, size - room))
