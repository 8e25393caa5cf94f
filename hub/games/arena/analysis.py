"""Why each snake lost: the last turn on which it had a way out, had the others moved the same."""

from collections.abc import Iterator, Mapping, Sequence

from hub.core.analysis import Analysis, Finding, FindingKind
from hub.core.geometry import STEPS, Point
from hub.core.i18n import _
from hub.core.remarks import DIRECTIONS
from hub.core.seats import Seat
from hub.core.solver import Work
from hub.games.arena.game import ArenaMatch
from hub.games.arena.rules import ArenaState

LOOK_BACK, OUTLIVE = 10, 5
"""The turns before a death that are searched, and those after it that a way out must last."""
MOST_TRIES = 5000


def analyze(match: ArenaMatch) -> Work[Analysis]:
    timeline, findings = match.timeline, {}
    for seat, snake in match.state.snakes.items():
        if death := snake.death:
            states = {}
            for turn in range(max(0, death.turn - LOOK_BACK), death.turn + OUTLIVE + 1):
                timeline.seek(turn)
                states[turn] = timeline.state.copy()
            findings[seat] = _finding(states, seat, death.turn)
            yield None
    in_order = sorted(findings.values(), key=lambda finding: finding.position)
    own = findings.get(match.dealt.seat) or next(reversed(in_order), None)
    return Analysis(own.text if own else _("No snake died."), in_order, own=own)


def _finding(states: Mapping[int, ArenaState], seat: Seat, died: int) -> Finding:
    snake, board = states[died].snakes[seat], states[died].board
    text = _("{name}, turn {turn}: {cause}.").format(name=snake.label, turn=died, cause=snake.death)
    for turn in reversed(range(min(states), died) if snake.health else ()):
        body = states[turn].snakes[seat].body
        if route := _way_out(states, seat, turn, body, iter(range(MOST_TRIES))):
            way = next(move for move in STEPS if board.ahead(body[0], move) == route[0])
            advice = _(
                "Going {way} on turn {turn} would have got away, if the others did the same."
            )
            text += " " + advice.format(way=_(DIRECTIONS[way]), turn=turn + 1)
            better = [y * board.width + x for x, y in (body[0], *route)]
            return Finding(FindingKind.BLUNDER, turn, turn + 1, text, better=better)
    return Finding(FindingKind.BLUNDER, died - 1, died, text)


def _way_out(
    states: Mapping[int, ArenaState],
    seat: Seat,
    turn: int,
    body: Sequence[Point],
    tries: Iterator[int],
) -> list[Point] | None:
    """Depth first, to the last of `states`. Once the round is over, the others only shrink."""
    if turn + 1 not in states:
        return []
    after = states[turn + 1]
    late = turn + 1 - after.steps
    others = [
        other.body[: -late or None]
        for at, other in after.snakes.items()
        if at != seat and (not other.death or other.death.turn == turn + 1)
    ]
    for head in (after.board.ahead(body[0], move) for move in STEPS):
        moved = (head, *body[:-1])
        moved += moved[-1:] * (head in states[turn].food)
        hits = any(head in other[(len(other) < len(moved) and not late) :] for other in others)
        if hits or head in moved[1:] or not after.board.is_floor(head) or next(tries, None) is None:
            continue
        if (rest := _way_out(states, seat, turn + 1, moved, tries)) is not None:
            return [head, *rest]
    return None
