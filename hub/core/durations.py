"""Formats a solver's thinking time, and a game's clock."""


def duration(seconds: float) -> str:
    if seconds < 0.01:
        return f"{seconds * 1000:.2f} ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
