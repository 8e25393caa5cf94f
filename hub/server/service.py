"""The server as a whole: listening, sharing out its places, and stopping."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.guest.limits import Limits
from hub.guest.main import no_new_players
from hub.guest.players import ServerFolders
from hub.net.addresses import Address
from hub.net.hosting import listen
from hub.server.authentication import Authentication, authorized_keys, host_key
from hub.server.children import GRACE, warm_up
from hub.server.leaderboards import Leaderboards
from hub.server.presence import OnlinePlayers
from hub.server.session import PARTING, SshSession

UNANSWERED_KEEPALIVES = 3
INPUT_WINDOW = 256 * 1024

log = logging.getLogger(__name__)


class Service:
    def __init__(self, limits: Limits, keys_file: Path | None) -> None:
        """Without `keys_file`, every key gets in. Raises `HubError`."""
        if keys_file:
            authorized_keys(keys_file)
        self.limits, self.keys_file = limits, keys_file
        self.grounds = ServerFolders.of_user()
        self.host_key = host_key(self.grounds.host_key)
        self.leaderboards = Leaderboards(self.grounds)
        self.lounge = OnlinePlayers(self.leaderboards)
        self.gates: dict[Authentication, None] = {}
        """Every connection, the oldest first."""
        self.seats: list[SshSession] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopping = asyncio.Event()

    async def run(self, address: Address, ready: Callable[[int], object]) -> None:
        """Serve until a signal comes. `ready` gets the port. Raises `HubError`."""
        listener = listen(address)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                asyncio.get_running_loop().add_signal_handler(number, self._stopping.set)
        await warm_up()
        acceptor = await asyncssh.listen(
            sock=listener,
            server_factory=partial(Authentication, self),
            server_host_keys=[self.host_key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            window=INPUT_WINDOW,
            login_timeout=0,  # The gate's own deadline also covers a login with no session.
            keepalive_interval=self.limits.keepalive,
            keepalive_count_max=UNANSWERED_KEEPALIVES,
        )
        ready(acceptor.get_port())
        await self._stopping.wait()
        acceptor.close()
        await self._send_everyone_home()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """A bug in `work` is logged, and ends nothing else."""

        async def guarded() -> None:
            try:
                await work
            except Exception:
                log.exception("a bug in the server")

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def arrived(self, gate: Authentication) -> None:
        """Connections with no seat have limits of their own, so that they keep no player out."""
        if gate.connection.is_closed():
            return
        self.gates[gate] = None
        waiting = [one for one in self.gates if one.seat not in self.seats]
        neighbors = [one for one in waiting if one.address == gate.address]
        if len(neighbors) > self.limits.max_per_address:
            neighbors[0].turn_away("too many logins from one address")
        elif len(waiting) > self.limits.max_connections:
            waiting[0].turn_away("too many logins")

    @contextmanager
    def seating(self, seat: SshSession) -> Iterator[None]:
        """Raises `HubError` if there is no room."""
        if self._stopping.is_set():
            raise HubError(_("The server is stopping."))
        neighbors = [one for one in self.seats if one.address == seat.address]
        if len(neighbors) >= self.limits.max_per_address:
            self._make_room(seat, neighbors, _("Too many players are on from your address."))
        if len(self.seats) >= self.limits.max_connections:
            self._make_room(seat, self.seats, _("The server is full. Try again later."))
        if not self.grounds.make_home(seat.player, self.limits.max_players):
            raise no_new_players()
        self.seats.append(seat)
        try:
            yield
        finally:
            with suppress(ValueError):
                self.seats.remove(seat)

    def _make_room(self, seat: SshSession, among: list[SshSession], refusal: str) -> None:
        """A player is never kept out by their own connection, which may have gone silent."""
        own = next((one for one in among if one.player.key == seat.player.key), None)
        if own is None:
            raise HubError(refusal)
        self.seats.remove(own)
        own.dismiss(_("You have connected from somewhere else. Your games are saved."))

    async def _send_everyone_home(self) -> None:
        log.info("stopping")
        for seat in self.seats:
            seat.dismiss(_("The server has stopped. Your games are saved."))
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2 * GRACE + PARTING)
        for gate in list(self.gates):
            gate.connection.abort()
        await self.leaderboards.close(GRACE)
