"""Draws a round of the arena."""

import json
from collections.abc import Iterator, Mapping, Sequence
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
from hub.games.arena.solvers.search import TurnSearch, worth
from hub.views import theme
from hub.views.arena import look as looks
from hub.views.arena.roster import SnakeList
from hub.views.canvas import Canvas
from hub.views.explain.board import legend_chip
from hub.views.explain.look import CLOSED, RoleStyle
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

FINDING_ROWS = 10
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
        self.territory: Mapping[Point, RoleStyle] = {}
        """Who reaches each cell first, if the Explain view says so."""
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
        layout, picture = self._begin(canvas)
        thought = None if self.marked else self._lookahead
        territory = dict.fromkeys(thought.territory, CLOSED) if thought else self.territory
        is_tinted = canvas.look.shades and canvas.look.pixels
        for point, style in territory.items() if is_tinted else ():
            picture.blocks([point], style.fill)
        for point in self.state.food:
            picture.fruit(point, APPLE)
        self._add_snakes(picture, canvas.look, layout.pitch)
        self._show(canvas, layout, picture)
        for point, style in () if is_tinted or layout.pitch == 1 else territory.items():
            if layout.shows(point) and picture.is_bare(*layout.middle(point)):
                canvas.put(*layout.middle(point), style.sign, style.ink)
        if finding := self.marked:
            route = [divmod(cell, self.board.width)[::-1] for cell in finding.better]
            self._draw_route(canvas, picture, route)
        self._draw_marks(canvas, layout, picture)

    def status(self, look: Look) -> Iterator[Item]:
        state = self.state
        yield Stat(_("Turn"), state.steps, theme.QUIET)
        if own := state.living.get(state.scenario.seat):
            # Only a hungry snake's is a number, which is sent to the terminal at every turn.
            health = own.health
            part = -(-health * HEALTH_STEPS // state.scenario.health) / HEALTH_STEPS
            is_low = health <= HUNGRY
            yield Stat(_("Health"), health if is_low else "", theme.FAILURE)
            yield Gauge(part, theme.BAD if is_low else BODY)
        spare_rows = FINDING_ROWS if self.marked else SnakeList.spare_rows
        yield SnakeList(state, self.names, self.wins, spare_rows)

    def legend(self, look: Look) -> Iterator[Item]:
        if thought := self._lookahead:
            scores = thought.scores.items()
            yield Chips(
                [
                    [(ARROWS[move], theme.KEY), (f" {spelled(worth(n))}", theme.TEXT)]
                    for move, n in scores
                ]
            )
            yield Chips([legend_chip(CLOSED, _("reached first"))])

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

    def _add_snakes(self, picture: BoardPicture, look: Look, pitch: int) -> None:
        """One that has just died is still there, in gray."""
        state, own = self.state, self.match.dealt.seat
        for snake in state.snakes.values():
            if snake.death and snake.death.turn == state.steps:
                picture.snake(snake.body[1:], snake.heading, looks.DEAD, repeat(looks.DEAD), " ")
        key, until = self._key
        for seat, snake in state.living.items():
            color, face = looks.color(seat, own), looks.mark(seat, own)
            heading = key if seat == own and state.steps <= until else snake.heading
            face += look.glyph(ARROWS[heading]) * (seat == own)
            face = "" if pitch >= EYES_FROM and state.steps else face
            head = HEAD if seat == own else color
            picture.snake(snake.body, heading, head, repeat(color), face)

    def _draw_marks(self, canvas: Canvas, layout: Layout, picture: BoardPicture) -> None:
        """The characters that stand over the picture."""
        state, own, caption = self.state, self.match.dealt.seat, self.caption()
        for seat, snake in state.snakes.items():
            spot = layout.middle(snake.body[0])
            if snake.death:
                age = state.steps - snake.death.turn
                if not age or (age < CRASH_TURNS and picture.is_bare(*spot)):
                    canvas.put(*spot, CRASH_MARK, CRASH_INK)
            elif seat == own and canvas.look.mono:
                for point in filter(layout.shows, set(snake.body) - {snake.body[0]}):
                    canvas.put(*layout.middle(point), "@@", Ink(bold=True))
            elif layout.pitch >= EYES_FROM and state.steps:
                ink = Ink(EYE, looks.color(seat, own), bold=True, standout=True)
                put_over(canvas, *layout.middle(snake.body[1]), looks.mark(seat, own), ink)
            elif layout.pitch == 1 and seat == own:  # A pixel has no room for a face.
                canvas.put(*spot, looks.mark(seat, own), Ink(EYE, HEAD, bold=True))
        if own and (death := state.snakes[own].death) and not caption:
            self._draw_caption(canvas, out_message(death), theme.FAILURE)
        self._draw_caption(canvas, caption)

    @property
    def _lookahead(self) -> TurnSearch | None:
        """The solver's thought, if it is about this turn or led to it."""
        thought = self.thought
        is_fresh = isinstance(thought, TurnSearch) and 0 <= self.state.steps - thought.steps <= 1
        return thought if isinstance(thought, TurnSearch) and is_fresh else None


def _request_text(state: ArenaState, seat: int) -> str:
    return json.dumps(request(state, seat), indent=1) + "\n"


PAINTER = ArenaPainter
