"""The list of snakes beside the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from hub.core.i18n import _
from hub.games.arena.notation import FAULTS
from hub.games.arena.rules import ArenaSnake, ArenaState, Death
from hub.views import theme
from hub.views.arena import look as looks
from hub.views.canvas import Canvas
from hub.views.look import Ink
from hub.views.snake.look import EYE


@dataclass(frozen=True)
class SnakeList:
    state: ArenaState
    names: Sequence[str] = ()
    """Of those who have the seats now, if a room knows better than the last turn."""
    wins: Sequence[int] = ()
    spare_rows: int = 5
    """Left for whatever comes below, at the cost of details."""

    def draw(self, canvas: Canvas, y: int) -> int:
        snakes, own = self.state.snakes, self.state.scenario.seat
        heading = f"{_('Length')} {_('Wins')}" if self.wins else _("Length")
        wins_width = cell_len(_("Wins")) + 1 if self.wins else 0
        canvas.put(canvas.width - cell_len(heading), y, heading, theme.QUIET)
        room = max(0, canvas.height - y - 1 - len(snakes) - self.spare_rows)
        details = {seat: list(_details(one)) for seat, one in snakes.items()}
        most = max(n for n in range(4) if sum(len(one[:n]) for one in details.values()) <= room)
        names = _short(self.names or [snake.label for snake in snakes.values()])
        for seat, snake in snakes.items():
            color, y = looks.color(seat, own), y + 1
            length = canvas.look.glyph(theme.FAULT) if snake.death else str(len(snake.body))
            figures = length + (f"{self.wins[seat - 1]:>{wins_width}}" if self.wins else "")
            ink = theme.QUIET if snake.death else Ink(bold=seat == own)
            badge = Ink(EYE, color, bold=True, standout=seat == own)
            canvas.put(0, y, f" {looks.mark(seat, own)} ", ink if snake.death else badge)
            canvas.put(4, y, canvas.clip(names[seat - 1], canvas.width - len(figures) - 5), ink)
            canvas.put(canvas.width - len(figures), y, figures, ink)
            for text, ink in details[seat][:most]:
                canvas.put(4, y := y + 1, canvas.clip(text, canvas.width - 4), ink)
        return y + 1


def _short(names: Sequence[str]) -> list[str]:
    """Without the digits of a player's key, unless only they tell two apart."""
    short = [name.rpartition("#")[0] or name for name in names]
    return [one if short.count(one) == 1 else name for one, name in zip(short, names, strict=True)]


def _cause(death: Death) -> str:
    """Short enough for one row."""
    (name,) = _short([death.by or _("you")])
    if death.cause in ("head", "tie"):
        return _("head-on: {name}").format(name=name)
    return str(death._replace(by=name))


def _details(snake: ArenaSnake) -> Iterator[tuple[str, Ink]]:
    """The most telling first."""
    if snake.fault:
        yield f"{_(FAULTS[snake.fault])} {snake.latency or 0} ms", theme.FAILURE
    if snake.death:
        yield _cause(snake.death), theme.QUIET
        return
    if snake.latency is not None and not snake.fault:
        yield f"{snake.latency} ms", theme.QUIET
    if snake.shout:
        yield f'"{snake.shout}"', theme.NOTICE
