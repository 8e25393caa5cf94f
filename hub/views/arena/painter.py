"""Draws a round of the arena."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hub.core.i18n import N_, _
from hub.core.remarks import spelled
from hub.core.solver import Thought
from hub.core.state import Move
from hub.games.arena.battlesnake import request
from hub.games.arena.rules import ArenaState, out_message
from hub.games.arena.scenario import ArenaScenario
from hub.games.arena.solvers.search import Lookahead, worth
from hub.views import theme
from hub.views.arena import look as looks
from hub.views.arena.drawing import draw_arena
from hub.views.arena.roster import SnakeList
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look
from hub.views.painter import Attachment, Painter
from hub.views.panel import Chips, Gauge, Item, Stat
from hub.views.snake.look import ARROWS

HEALTH_STEPS, HUNGRY = 10, 20


class ArenaPainter(Painter[ArenaScenario, ArenaState]):
    milestone = N_("death")
    explains_moves = True

    def __post_init__(self) -> None:
        self.caption: Callable[[], str] = lambda: ""
        """Words for the top of the frame."""
        self.names: Sequence[str] = ()
        self.wins: Sequence[int] = ()
        """By seat, if the round is one of a room's."""

    def paint(self, canvas: Canvas) -> None:
        thought, own = self._lookahead, self.state.snakes.get(self.match.dealt.seat)
        top = draw_arena(canvas, self.state, thought.territory if thought else ())
        if caption := self.caption():
            canvas.center(top, f" {caption} ", theme.KEY)
        elif own and own.death:
            canvas.center(top, f" {out_message(own.death)} ", theme.FAILURE)

    def status(self, look: Look) -> Iterator[Item]:
        state = self.state
        yield Stat(_("Turn"), state.steps, theme.QUIET)
        if own := state.snakes.get(state.scenario.seat):
            # Only a hungry snake's is a number, which is sent to the terminal at every turn.
            health = 0 if own.death else own.health
            part = -(-health * HEALTH_STEPS // state.scenario.health) / HEALTH_STEPS
            is_low = 0 < health <= HUNGRY
            yield Stat(_("Health"), health if is_low else "", theme.FAILURE)
            yield Gauge(part, theme.BAD if is_low else looks.OWN)
        yield SnakeList(state, self.names, self.wins)

    def legend(self, look: Look) -> Iterator[Item]:
        if thought := self._lookahead:
            scores = thought.scores.items()
            yield Chips(
                [[(ARROWS[move], theme.KEY), (spelled(worth(n)), theme.TEXT)] for move, n in scores]
            )
            yield Chips(
                [[(looks.TERRITORY, Ink(looks.OWN)), (f" {_('reached first')}", theme.QUIET)]]
            )

    def attachments(self) -> Iterator[Attachment]:
        """What each snake was asked in this position, or would have been as a Battlesnake."""
        state = self.state.copy()
        for seat, snake in (state.snakes if state.outcome else state.living).items():
            name = f"request-{state.seed}-turn-{state.steps}-snake-{seat}.json"
            yield Attachment(f"{seat} {snake.label}", name, partial(_request_text, state, seat))

    def seconds_for(self, step: Move | Thought) -> float:
        return 1 / self.match.dealt.speed if isinstance(step, Move) else 0

    @property
    def _lookahead(self) -> Lookahead | None:
        """The solver's thought, if it is about this turn or led to it."""
        thought = self.thought
        is_fresh = isinstance(thought, Lookahead) and 0 <= self.state.steps - thought.steps <= 1
        return thought if isinstance(thought, Lookahead) and is_fresh else None


def _request_text(state: ArenaState, seat: int) -> str:
    return json.dumps(request(state, seat), indent=1) + "\n"


PAINTER = ArenaPainter
