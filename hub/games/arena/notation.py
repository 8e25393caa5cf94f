"""A turn as one move: a letter for each snake, and notes on the snakes that have any.

`ul-r` moves snakes 1, 2 and 4, and snake 3 is out. A note is `;`, a seat, a sign and a value:
`@` a latency, `!` a fault, `'` a changed shout, and `=` the name of a new player.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote

from hub.core.errors import UnreadableMove
from hub.core.i18n import N_, _
from hub.core.seats import Seat
from hub.core.state import Move
from hub.core.text import plain

OUT = "-"
LONGEST_SHOUT = 256
FAULTS = {"timeout": N_("timeout"), "error": N_("error"), "bad": N_("bad answer")}
_FIELDS = {"@": "latency", "!": "fault", "'": "shout", "=": "name"}
_NOTE = rf";([1-8])(@[0-9]{{1,6}}|!(?:{'|'.join(FAULTS)})|['=][^;\s*]{{0,{3 * LONGEST_SHOUT}}})"
_TURN = re.compile(rf"([udlr-]{{2,8}})((?:{_NOTE}){{0,32}})")


def one_line(text: str) -> str:
    """A shout or a name, as it is kept."""
    return " ".join(plain(text[:LONGEST_SHOUT]).split())[:LONGEST_SHOUT]


def write_notes(seat: Seat, **fields: object) -> Iterator[str]:
    """Fields that are `None` are left out."""
    for sign, field in _FIELDS.items():
        if (value := fields.get(field)) is not None:
            text = re.sub("[%;* ]", lambda char: quote(char[0]), one_line(str(value)))
            yield f";{seat}{sign}{text}"


def read_turn(move: Move, snakes: int) -> tuple[str, list[dict[str, Any]]]:
    """Each snake's move in capitals, and the fields that its notes set."""
    turn = _TURN.fullmatch(move)
    notes = re.findall(_NOTE, turn[2]) if turn else []
    if not turn or len(turn[1]) != snakes or any(int(seat) > snakes for seat, _note in notes):
        raise UnreadableMove(_("A snake's move is U, D, L or R."))
    fields: list[dict[str, Any]] = [{} for _snake in range(snakes)]
    for seat, note in notes:
        value = int(note[1:]) if note[0] == "@" else one_line(unquote(note[1:]))
        fields[int(seat) - 1][_FIELDS[note[0]]] = value
    return turn[1].upper(), fields
