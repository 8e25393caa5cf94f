"""The keys for coloring a map: colors, pencil marks and hints."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from hub.core.errors import HubError
from hub.core.i18n import N_, _
from hub.games.map.hints import Hint, hints
from hub.games.map.rules import MOST_PENCILED, paint, pencil
from hub.ui.dialogs.form import Field, Form
from hub.views import keys, theme
from hub.views.keys import Action, Key
from hub.views.look import Look
from hub.views.panel import Item, Note

if TYPE_CHECKING:
    from hub.ui.controls.map.controls import MapControls

ERASE = Key("map.erase", "0 backspace delete", N_("erase"))
PENCIL = Key("map.pencil", "m", N_("pencil"))
TYPE_COLOR = Key("map.type-color", "#", N_("type a color's number"))
WHY = Key("map.why", "W", N_("why not fewer colors"))

_DIGIT_KEYS = [Key(f"map.color-{n}", str(n), N_("color"), fixed=True) for n in range(1, 10)]
_MOST_CHIPS = 10


class ColoringKeys:
    def __init__(self, controls: MapControls) -> None:
        self._controls, self._session, self._painter = controls, controls.session, controls.painter
        self._penciling = False
        self._hints: list[Hint] = []

    def actions(self) -> Iterator[Action]:
        digits = _DIGIT_KEYS[: self._painter.state.limit]
        row = f"1-{len(digits)}" if len(digits) > 1 else ""
        for color, key in enumerate(digits, 1):
            yield Action(key, partial(self.put, color), in_footer=color == 1, shown_as=row)
        yield Action(keys.HINT, self._hint)
        yield Action(PENCIL, self._toggle_pencil, _("pen") if self._penciling else "")
        yield Action(keys.SELECT, self.press, _("next color"))
        yield Action(ERASE, partial(self.put, 0), in_footer=False)
        yield Action(TYPE_COLOR, self._ask_color, in_footer=False)
        if self._painter.minimum:
            yield Action(WHY, self._why, in_footer=False)

    def status(self, look: Look) -> Iterator[Item]:
        yield self._painter.palette(look, min(self._choices, _MOST_CHIPS), self.put)
        if self._penciling:
            yield Note(_("Numbers are penciled in."), theme.KEY)
        elif not (self._painter.state.strokes or self._session.note):
            yield Note(_("Press a color's number."))

    def reset(self) -> None:
        self._hints, self._painter.hint = [], None

    def put(self, color: int) -> None:
        if not self._session.takes_keys:
            return
        state, region = self._painter.state, self._controls.region
        if (self._penciling or not color) and not state.colors[region]:
            if color or state.marks.get(region):
                self._controls.play(pencil(region, color))
        elif color != state.colors[region] or state.atlas.given[region]:
            self._controls.play(paint(region, color))

    def press(self) -> None:
        """Step through the colors, and then blank."""
        region = self._controls.region
        color = self._painter.state.colors[region] + 1
        self._controls.play(paint(region, color if color <= self._choices else 0))

    @property
    def _choices(self) -> int:
        """Without a limit there is always a new color on offer."""
        state, region = self._painter.state, self._controls.region
        others = max(state.colors[:region] + state.colors[region + 1 :], default=0)
        least = min(state.palette_size, MOST_PENCILED) if self._session.match.dealt.palette else 5
        return state.limit or max(least, others + 1)

    def _toggle_pencil(self) -> None:
        self._penciling = not self._penciling

    def _ask_color(self) -> None:
        async def submit(values: Mapping[str, str]) -> None:
            typed = values["color"]
            if not (typed.isdecimal() and len(typed) <= 5):
                raise HubError(_("Give the color's number, like 12."))
            self._controls.play(paint(self._controls.region, int(typed)))

        name = self._painter.state.atlas.shown(self._controls.region)
        self._session.hub.app.push_screen(Form(name, [Field("color", _("Color"))], submit))

    def _hint(self) -> None:
        """Each press tells one more step, and the last one makes the move."""
        shown, state, minimum = self._painter.hint, self._painter.state, self._painter.minimum
        if shown and shown.move:
            self._controls.play(shown.move)
            return
        colors = state.limit or (minimum.upper if minimum else state.palette_size)
        hint, *rest = self._hints or hints(state, colors)
        self._session.match.assist()
        self._controls.go_to_region(hint.region)
        self._hints, self._painter.hint = rest, hint
        key = self._session.hub.keymap.shown(keys.HINT)
        more = _("({key}: do it)") if hint.move else _("({key}: and so?)") if rest else ""
        self._session.say(f"{hint.text} {more.format(key=key)}".strip())

    def _why(self) -> None:
        if minimum := self._painter.minimum:
            proof = minimum.regions(minimum.proof.vertices)
            if proof:
                self._controls.go_to_region(proof[0])
            text = minimum.reason(self._painter.state.atlas.shown)
            self._painter.hint = Hint(text, self._controls.region, tuple(proof))
            self._session.say(text)
