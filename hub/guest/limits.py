"""What a server gives its players. Each field is a flag of `gamehub serve`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_connections: int = 64
    max_per_address: int = 32
    max_players: int = 1000
    login_time: float = 30
    idle_time: float = 3600
    keepalive: float = 15
    max_window: tuple[int, int] = (300, 100)
    solver_time: float = 60
    disk_quota: float = 20
    """In megabytes."""
    publishing: bool = True
    max_published: int = 100
    max_published_each: int = 5
    max_level_size: float = 64
    """In kilobytes."""

    @property
    def max_level_bytes(self) -> float:
        return self.max_level_size * 1000
