"""Draws a round of the arena."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

from hub.core.analysis import Finding
from hub.core.board import Board
from hub.core.geometry import OPPOSITE, Point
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
from hub.views.arena.roster import SnakeList
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look
from hub.views.painter import Attachment
from hub.views.panel import Chips, Gauge, Item, Stat
from hub.views.snake.board_painter import BoardPainter
from hub.views.snake.layout import Layout
from hub.views.snake.look import (
    APPLE,
    ARROWS,
    BODY,
    CRASH_INK,
    CRASH_MARK,
    EYE,
    HEAD,
    ROUTE_INK,
    ROUTE_LINE,
)
from hub.views.snake.picture import BoardPicture, put_over

HEALTH_STEPS, HUNGRY = 10, 20
EYES_FROM = 4
"""From this pitch on a head has eyes, and its mark moves to the neck."""
CRASH_TURNS = 5


class ArenaPainter(BoardPainter[ArenaScenario, ArenaState]):
    milestone = N_("death")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names: Sequence[str] = ()
        self.wins: Sequence[int] = ()
        """By seat, if the round is one of a room's."""
        self._key: tuple[Move, int] = "U", -1
        """The player's last key, and the last turn for which their head shows it."""

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def head(self) -> Point:
        """Once your snake is out, another's."""
        state = self.state
        snake = state.living.get(state.near) or next(iter(state.living.values()), None)
        return snake.body[0] if snake else state.snakes[state.near].body[1]

    def show_key(self, move: Move) -> None:
        """Your head points this way at once, however late the referee's answer."""
        state = self.state
        if not state.steps or move != OPPOSITE[state.snakes[state.near].heading]:
            self._key = move, state.steps + 1

    def paint(self, canvas: Canvas) -> None:
        state, own = self.state, self.match.dealt.seat
        layout, picture = self._begin(canvas)
        for point in state.food:
            picture.fruit(point, APPLE)
        dead = {seat: (one, one.death) for seat, one in state.snakes.items() if one.death}
        for snake, death in dead.values():
            if death.turn == state.steps:
                picture.snake(snake.body[1:], snake.heading, looks.DEAD, repeat(looks.DEAD), " ")
        for seat, snake in state.living.items():
            color, face = looks.color(seat, own), self._face(seat, canvas.look, layout.pitch)
            picture.snake(
                snake.body, snake.heading, HEAD if seat == own else color, repeat(color), face
            )
        picture.show()
        for seat, snake in state.living.items():
            if layout.pitch >= EYES_FROM and snake.body[1] != snake.body[0]:
                ink = Ink(EYE, looks.color(seat, own), bold=True, standout=True)
                put_over(canvas, *layout.middle(snake.body[1]), looks.mark(seat, own), ink)
        self._draw_thoughts(canvas, layout, picture)
        for snake, death in dead.values():
            spot = layout.middle(snake.body[0])
            age = state.steps - death.turn
            if not age or (age < CRASH_TURNS and picture.is_bare(*spot)):
                canvas.put(*spot, CRASH_MARK, CRASH_INK)
        if own in dead and not self.caption():
            self._draw_caption(canvas, out_message(dead[own][1]), theme.FAILURE)
        self._draw_caption(canvas, self.caption())

    def status(self, look: Look) -> Iterator[Item]:
        state = self.state
        yield Stat(_("Turn"), state.steps, theme.QUIET)
        if own := state.snakes.get(state.scenario.seat):
            # Only a hungry snake's is a number, which is sent to the terminal at every turn.
            health = 0 if own.death else own.health
            part = -(-health * HEALTH_STEPS // state.scenario.health) / HEALTH_STEPS
            is_low = 0 < health <= HUNGRY
            yield Stat(_("Health"), health if is_low else "", theme.FAILURE)
            yield Gauge(part, theme.BAD if is_low else BODY)
        yield SnakeList(state, self.names, self.wins)

    def legend(self, look: Look) -> Iterator[Item]:
        if thought := self._lookahead:
            scores = thought.scores.items()
            yield Chips(
                [[(ARROWS[move], theme.KEY), (spelled(worth(n)), theme.TEXT)] for move, n in scores]
            )
            yield Chips([[(looks.TERRITORY, Ink(BODY)), (f" {_('reached first')}", theme.QUIET)]])

    def attachments(self) -> Iterator[Attachment]:
        """What each snake was asked in this position, or would have been as a Battlesnake."""
        state = self.state.copy()
        for seat, snake in (state.snakes if state.outcome else state.living).items():
            name = f"request-{state.seed}-turn-{state.steps}-snake-{seat}.json"
            yield Attachment(f"{seat} {snake.label}", name, partial(_request_text, state, seat))

    def finding_legend(self, finding: Finding, look: Look) -> Iterator[Item]:
        if finding.better:
            line = look.glyph(ROUTE_LINE)[0] * 2
            yield Chips([[(line, ROUTE_INK), (f" {_('escape')}", theme.QUIET)]])

    def seconds_for(self, step: Move | Thought) -> float:
        return 1 / self.match.dealt.speed if isinstance(step, Move) else 0

    def _face(self, seat: int, look: Look, pitch: int) -> str:
        snake, own = self.state.snakes[seat], self.match.dealt.seat
        if pitch >= EYES_FROM and snake.body[1] != snake.body[0]:
            return ""
        move, until = self._key
        arrow = ARROWS[move if self.state.steps <= until else snake.heading]
        return looks.mark(seat, own) + look.glyph(arrow) * (seat == own)

    def _draw_thoughts(self, canvas: Canvas, layout: Layout, picture: BoardPicture) -> None:
        if finding := self.marked:
            route = [divmod(cell, self.board.width)[::-1] for cell in finding.better]
            self._draw_route(canvas, picture, route)
        elif (thought := self._lookahead) and layout.pitch > 1:
            for spot in map(layout.middle, filter(layout.shows, thought.territory)):
                if picture.is_bare(*spot):
                    put_over(canvas, *spot, looks.TERRITORY, Ink(BODY, bold=True))

    @property
    def _lookahead(self) -> Lookahead | None:
        """The solver's thought, if it is about this turn or led to it."""
        thought = self.thought
        is_fresh = isinstance(thought, Lookahead) and 0 <= self.state.steps - thought.steps <= 1
        return thought if isinstance(thought, Lookahead) and is_fresh else None


def _request_text(state: ArenaState, seat: int) -> str:
    return json.dumps(request(state, seat), indent=1) + "\n"


PAINTER = ArenaPainter
