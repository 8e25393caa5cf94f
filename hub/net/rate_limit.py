"""A leaky-bucket rate limit, for guesses at the join code and for floods of messages."""

import asyncio


class RateLimit:
    """Spaces events evenly, after a burst that is free."""

    def __init__(self, interval: float, burst: int) -> None:
        self._interval, self._burst = interval, burst
        self._clear_at = 0.0

    @property
    def backlog(self) -> float:
        """How many events it has not yet recovered from."""
        return max(0, self._clear_at - asyncio.get_running_loop().time()) / self._interval

    async def wait(self) -> None:
        backlog = self.backlog + 1
        self._clear_at = asyncio.get_running_loop().time() + backlog * self._interval
        await asyncio.sleep(max(0, backlog - self._burst) * self._interval)
