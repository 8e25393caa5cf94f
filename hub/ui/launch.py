"""Running the app on a real terminal, which may hang up at any moment."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from hub.ui.access import Access
from hub.ui.app import HubApp, Opening

GRACE = 2.0


def launch(access: Access | None, opening: Opening | None, ascii_only: bool) -> int:
    """Returns the exit code."""
    app = HubApp(access, opening, ascii_only)
    asyncio.run(_run(app))
    if app.farewell:
        with suppress(OSError):
            print(app.farewell, file=sys.stderr)
    return app.return_code or 0


async def _run(app: HubApp) -> None:
    loop = asyncio.get_running_loop()

    def give_up() -> None:
        app.save_all()
        os._exit(0)

    def on_signal(*_details: object) -> None:
        # A terminal that has stopped reading stalls the loop, so a timer stands behind it.
        timer = threading.Timer(GRACE, give_up)
        timer.daemon = True
        timer.start()
        loop.call_soon_threadsafe(app.quit)

    def on_bug(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            app.call_later(_raise, error)

    loop.set_exception_handler(on_bug)
    for name in ("SIGHUP", "SIGTERM", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    try:
        await app.run_async()
    finally:
        app.save_all()


def _raise(error: BaseException) -> None:
    raise error
