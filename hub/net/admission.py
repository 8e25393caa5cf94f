"""The join code, and limits on strangers that they cannot use to keep a real guest out."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.text import fold, plain
from hub.net.messages import CODE_LENGTH, Reason
from hub.net.rate_limit import RateLimit
from hub.net.wire import Wire

SYMBOLS = "ACDEFHJKMNPRTUVWXY34679"
"""No two look alike."""
FREE_GUESSES = 3
QUEUED_GUESSES = 4
MOST_WAITING = 64


def fresh_code() -> str:
    return "".join(secrets.choice(SYMBOLS) for _symbol in range(5))


def read_code(typed: str) -> str:
    """Raises `HubError`."""
    code = plain(typed).strip()
    if len(code) > CODE_LENGTH:
        raise HubError(_("A code is at most {count} characters.").format(count=CODE_LENGTH))
    return code


def _normalized(code: str) -> bytes:
    return fold(code).replace(" ", "").replace("-", "").encode() or code.encode()


class Admission:
    def __init__(self, code: str | None, guess_seconds: float) -> None:
        """Without a code, no stranger gets in."""
        self._code, self._guess_seconds = code, guess_seconds
        self._guessers: dict[str, RateLimit] = {}
        self._waiting: dict[Wire, str] = {}

    @contextmanager
    def waiting(self, wire: Wire, address: str) -> Iterator[None]:
        """Holds a connection that has not yet spoken.

        When there are too many, the address with the most loses its oldest. A newcomer is never
        the one turned away, and a real guest speaks long before they are the oldest.
        """
        if len(self._waiting) >= MOST_WAITING:
            crowds = Counter(self._waiting.values())
            oldest = max(self._waiting, key=lambda one: crowds[self._waiting[one]])
            del self._waiting[oldest]
            oldest.close()
        self._waiting[wire] = address
        try:
            yield
        finally:
            self._waiting.pop(wire, None)

    async def refusal(self, code: str, address: str) -> Reason | None:
        """A right code waits its turn like a wrong one, or the delay would give it away."""
        if address not in self._guessers:
            self._guessers = {
                known: limit for known, limit in self._guessers.items() if limit.backlog
            }
            self._guessers[address] = RateLimit(self._guess_seconds, FREE_GUESSES)
        limit = self._guessers[address]
        if limit.backlog > FREE_GUESSES + QUEUED_GUESSES - 1:
            return "guesses"
        await limit.wait()
        right = self._code and secrets.compare_digest(_normalized(code), _normalized(self._code))
        return None if right else "code"
