"""The replay viewer, for every game."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from hub.core.errors import HubError
from hub.core.i18n import N_, _, pgettext, scenario_words
from hub.core.match import AnyMatch
from hub.games import TITLES
from hub.ui.dialogs.form import Field, Form
from hub.ui.replay.panel import replay_panel
from hub.ui.replay.playback import Playback
from hub.ui.widgets.board_screen import BoardScreen
from hub.views import keys, result_text
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.painters import painter_for
from hub.views.panel import Item, Ratchet

BACKWARDS = Key("replay.backwards", "r", N_("play backwards"))
NEXT = Key("replay.next", "] n", N_("next milestone"))
PREVIOUS = Key("replay.previous", "[ u", N_("previous milestone"))
GO_TO = Key("replay.go-to", ": c", N_("go to step"))
NEAR_END = Key("replay.near-end", "e", N_("just before the end"))
TAKE_OVER = Key("replay.take-over", "o", N_("take over"))
START = Key("replay.start", "home", N_("to the start"), fixed=True)
END = Key("replay.end", "end", N_("to the end"), fixed=True)
STRIDES = 20


class ReplayScreen(BoardScreen):
    def __init__(self, match: AnyMatch, label: str) -> None:
        super().__init__()
        self.match, self._label = match, label
        painter = painter_for(match, self.hub.memory)
        self.playback = Playback(match, painter, self.changed, self.hub.access.run)
        self._ratchet = Ratchet()

    def on_mount(self) -> None:
        self.playback.play()

    def on_unmount(self) -> None:
        self.playback.close()

    def hold(self) -> None:
        self.playback.pause()

    def titles(self) -> tuple[str, str, str]:
        match = self.match
        who = " + ".join(filter(None, (match.player, match.solver)))
        title = scenario_words(self._label)
        return _("Replay"), title, " · ".join(filter(None, (who, result_text.remarks(match))))

    def help_text(self) -> str:
        return _(
            "Click the chart or the line under it to go there. Taking over starts a new game "
            "from the position shown, and leaves this one as it is."
        )

    def draw_board(self, canvas: Canvas) -> None:
        self.playback.painter.paint(canvas)
        if self.playback.painter.animating:
            self.changed()

    def panel(self) -> Iterable[Item]:
        return replay_panel(self.playback, self.hub.look, self._ratchet)

    def actions(self) -> Iterator[Action]:
        playback, timeline = self.playback, self.match.timeline
        stride = max(1, playback.length // STRIDES)
        play = pgettext("replay", "play")
        toggle = (playback.pause, _("pause")) if playback.playing else (playback.play, play)
        yield Action(keys.SELECT, *toggle)
        yield Action(keys.PAUSE, *toggle, in_footer=False)
        yield Action(keys.RIGHT, partial(playback.step, 1), _("step"))
        yield Action(keys.LEFT, partial(playback.step, -1), _("step back"), in_footer=False)
        yield Action(keys.FASTER, playback.stepper.faster)
        yield Action(keys.SLOWER, playback.stepper.slower, in_footer=False)
        if self._can_take_over:
            yield Action(TAKE_OVER, self._take_over)
        if self.match.solver:
            yield Action(keys.EXPLAIN, partial(self.hub.open.explain, self.match))
        thing = _(playback.painter.milestone)
        following = _("next {thing}").format(thing=thing)
        yield Action(NEXT, lambda: playback.stop_at(timeline.next_milestone()), following)
        yield Action(BACKWARDS, partial(playback.play, -1))
        yield Action(GO_TO, self._ask_step)
        yield Action(NEAR_END, playback.near_end)
        preceding = _("previous {thing}").format(thing=thing)
        yield Action(
            PREVIOUS, lambda: playback.stop_at(timeline.previous_milestone()), preceding, False
        )
        yield Action(keys.DOWN, partial(self._leap, stride), _("leap ahead"), False)
        yield Action(keys.UP, partial(self._leap, -stride), _("leap back"), False)
        yield Action(START, partial(playback.stop_at, 0), in_footer=False)
        yield Action(END, partial(playback.stop_at, playback.length), in_footer=False)
        yield from playback.painter.actions()
        yield Action(keys.BACK, self.leave)

    @property
    def _can_take_over(self) -> bool:
        playable = self.match.game.name in TITLES and not self.match.state.outcome
        return playable and not self.hub.games.in_trial

    def _leap(self, by: int) -> None:
        self.playback.seek(self.playback.position + by)

    def _take_over(self) -> None:
        branch = self.match.until(self.playback.position)
        branch.branched = True
        self.hub.games.begin(branch)

    def _ask_step(self) -> None:
        last = self.playback.last_step
        within = _("Give a step from 0 to {last}.").format(last=last)

        async def go(answers: Mapping[str, str]) -> None:
            typed = answers["step"].replace(",", "")
            if not typed.isdecimal() or int(typed) > last:
                raise HubError(within)
            self.playback.go_to_step(int(typed))

        self.app.push_screen(Form(_("Go to step"), [Field("step", _("Step"), help=within)], go))
