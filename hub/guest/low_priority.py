"""Runs a player's solvers at a lower priority than other players' keys. Only Linux allows it.

A process may lower its priority but not raise it again, and Linux keeps one for each thread. So
the slices run in a thread of low priority, while the event loop waits for them. Where Linux groups
processes by session, threads compete only within their group, so the group is lowered too.
"""

import asyncio
import contextvars
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from time import monotonic
from typing import TypeVar

from textual._context import active_app

T = TypeVar("T")
NICE = 12
"""A fifteenth of a share. Less would stall the player's own keys on a busy machine."""
LINGER = 0.25
"""Seconds without a slice, after which the group gets its priority back."""


class LowPriority:
    def __init__(self) -> None:
        """Create it before the process is confined."""
        self._thread = ThreadPoolExecutor(1, "solver", initializer=_lower_this_thread)
        self._group: int | None = None
        self._is_lowered, self._last_used = False, 0.0
        with suppress(OSError):
            self._group = os.open("/proc/self/autogroup", os.O_WRONLY)

    def run(self, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        self._last_used = monotonic()
        if not self._is_lowered and self._set_group(NICE):
            self._is_lowered = True
            loop.call_later(LINGER, self._restore)
        return self._thread.submit(contextvars.copy_context().run, _as_loop, loop, work).result()

    def give_way(self) -> None:
        """However low its priority, Linux lets a running thread finish a turn of some 3 ms."""
        if threading.current_thread() is not threading.main_thread():
            os.sched_yield()

    def _restore(self) -> None:
        if monotonic() - self._last_used >= LINGER and self._set_group(0):
            self._is_lowered = False
        else:
            asyncio.get_running_loop().call_later(LINGER, self._restore)

    def _set_group(self, nice: int) -> bool:
        """Linux takes ten such changes a second from all users together, and refuses the rest."""
        with suppress(OSError):
            return self._group is not None and os.write(self._group, b"%d" % nice) > 0
        return False


def _lower_this_thread() -> None:
    with suppress(OSError):
        os.nice(NICE)


def _as_loop(loop: asyncio.AbstractEventLoop, work: Callable[[], T]) -> T:
    """Stand in for the loop's thread, which waits: a last step starts timers and background jobs.

    Seeing another thread, Textual would hand such a job to the loop, and wait for it for ever.
    """
    with ExitStack() as stack:
        asyncio._set_running_loop(loop)
        stack.callback(asyncio._set_running_loop, None)
        if app := active_app.get(None):
            stack.callback(setattr, app, "_thread_id", app._thread_id)
            app._thread_id = threading.get_ident()
        return work()
