"""The picture of a room before its duel."""

from collections.abc import Iterator

from hub.core.i18n import _, scenario_words
from hub.core.seats import GUEST, HOST, Seat
from hub.games.link.duel import SEATS
from hub.ui.duel.connection import RoomConnection
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.panel import Chips, Heading, Item, Note, Stat, draw_items

WIDTH = 64
MOST_ADDRESSES = 3


def draw_lobby(canvas: Canvas, visit: RoomConnection, start_key: str) -> None:
    sheet = Canvas(min(WIDTH, canvas.width) - 6, canvas.height - 2, canvas.look)
    # What to do next has rows of its own, so that a short window loses only details.
    rows = min(sheet.height - 1, draw_items(sheet, _items(visit, sheet.height > 19)) + 1)
    sheet.fill(0, rows, sheet.width, 1, theme.TEXT)
    sheet.center(rows, _next_step(visit, start_key), theme.NOTICE._replace(bold=True))
    x, y = (canvas.width - sheet.width) // 2, max(1, (canvas.height - rows - 1) // 2)
    canvas.paste(x, y, sheet)
    canvas.box(x - 3, y - 1, sheet.width + 6, rows + 3)


def _items(visit: RoomConnection, roomy: bool) -> Iterator[Item]:
    standing = visit.client.standing
    assert standing
    if visit.code:
        yield from _invitation(visit, roomy)
    yield Heading(_("Players"))
    yield _player(visit, HOST, _("Host"))
    yield _player(visit, GUEST, _("Guest"))
    yield Heading(_("Scenario"))
    yield Note(scenario_words(standing.title) or _("The host is choosing."), theme.STRONG, 1)
    if visit.loaded:
        yield Note(scenario_words(visit.loaded.scenario.description), most_rows=2)


def _invitation(visit: RoomConnection, roomy: bool) -> Iterator[Item]:
    yield Heading(_("Room"))
    yield Stat(_("Code"), f" {visit.code} ", theme.CHOSEN)
    addresses = [visit.address] if visit.address else visit.own_addresses
    for at, address in enumerate(addresses[: MOST_ADDRESSES if roomy else 1]):
        yield Stat(_("or") if at else _("Address"), str(address))
    if roomy and visit.own_addresses and visit.code.isalnum():
        command = f"gamehub join {addresses[0]} --code {visit.code}"
        yield Chips([[(_("Your guest runs:"), theme.QUIET)], [(command, theme.NOTICE)]])


def _player(visit: RoomConnection, seat: Seat, role: str) -> Item:
    player = visit.client.presence(seat)
    if player is None:
        return Stat(role, _("nobody yet"), theme.QUIET)
    if player.away is not None:
        return Stat(role, _("{name} (connection lost)").format(name=player.name), theme.FAILURE)
    own = seat == visit.client.seat
    return Stat(role, _("{name} (you)").format(name=player.name) if own else player.name)


def _next_step(visit: RoomConnection, start_key: str) -> str:
    host, guest = map(visit.client.presence, SEATS)
    if not guest or guest.away is not None or (host and host.ready):
        return _("Waiting for a guest…")
    if visit.is_host:
        return _("Press {key} to start.").format(key=start_key)
    return _("Waiting for the host to start…")
