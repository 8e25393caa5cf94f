"""The screen on which any game is played."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from hub.core.chance import fresh_seed
from hub.core.i18n import _, scenario_words
from hub.core.match import AnyMatch
from hub.core.solver import Solver
from hub.solving.analyzing import can_analyze
from hub.storage.dailies import daily_of
from hub.ui.context import ScreenContext
from hub.ui.dialogs.choice import Choice, ChoiceDialog
from hub.ui.dialogs.solver_log import log_actions
from hub.ui.play import display
from hub.ui.play.first_try import FirstTry
from hub.ui.play.new_game import offer_new_game
from hub.ui.play.queued_input import QueuedInput
from hub.ui.play.scorecard import Scorecard
from hub.ui.play.session import Phase, Session
from hub.ui.widgets.board_screen import BoardScreen
from hub.views import keys, result_text
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.panel import Item

NOTICE_TIME = 6


@dataclass(frozen=True)
class Offer:
    """A suggestion in the panel, which one key accepts."""

    text: str
    label: str
    accept: Callable[[], object]


class GameScreen(BoardScreen):
    def __init__(
        self, session: Session, progressed: Callable[["GameScreen"], None] | None = None
    ) -> None:
        """With nobody to tell of progress it is a trial: no save, and no way out but back."""
        super().__init__()
        self.session, self.trial = session, progressed is None
        self._progressed = progressed
        self.offer: Offer | None = None
        self.scorecard: Scorecard | None = None
        self.first_try: FirstTry | None = None
        self._notice = "", 0.0
        self._ending_dismissed_at: int | None = None
        self._queued_input = QueuedInput(lambda: self.is_active and self.session.takes_keys)
        session.changed = self._session_changed

    def show(self, session: Session) -> None:
        """Go on with another game on the same screen."""
        self.session.hold()
        self.session.changed = lambda: None
        self.session, self.offer, self.scorecard = session, None, None
        self._ending_dismissed_at = None
        self._queued_input.clear()
        session.changed = self._session_changed
        self.changed()

    def titles(self) -> tuple[str, str, str]:
        match = self.session.match
        aside = _("trial, not saved") if self.trial else result_text.remarks(match)
        return result_text.game_title(match.game.name), scenario_words(match.title), aside

    def help_text(self) -> str:
        match = self.session.match
        about = scenario_words(match.scenario.description)
        return "\n\n".join(filter(None, (_(match.game.rules), about)))

    def help_actions(self) -> Iterator[Action]:
        session = self.session
        yield from session.controls.actions()
        yield from session.controls.extras()
        yield from session.painter.actions()
        pace = keys.STEP, keys.FASTER, keys.SLOWER
        turns = Action(keys.PAUSE, session.pause), *self._turn_actions()
        for action in (*turns, Action(keys.SOLVE, self._solve), *self.all_actions()):
            if action.key not in pace:
                yield replace(action, heading=_("Any game"))
        yield from (Action(key, self.changed, heading=_("While a solver plays")) for key in pace)

    def hold(self) -> None:
        self._queued_input.clear()
        self.session.hold()
        self.changed()

    def on_screen_resume(self) -> None:
        if self.session.phase is Phase.READY:
            self.session.wake()

    def costs_ranking(self, action: Action) -> bool:
        session, match = self.session, self.session.match
        if self.trial or not match.origin or match.was_helped or daily_of(match.origin):
            return False
        if session.over:
            return action.key.helps and match.game.is_fixed(match.scenario)
        looks = action.key is keys.REPLAY or (action.key is keys.EDIT and self._hides_board)
        return match.ranks and (action.key.helps or looks)

    def say(self, text: str) -> None:
        """For a few seconds. A toast would cover the board, and a note lasts only one move."""
        self._notice = text, monotonic() + NOTICE_TIME
        self.set_timer(NOTICE_TIME, self.changed)
        self.changed()

    def touched(self) -> None:
        if not (self.session.is_answering or self._queued_input.releasing):
            self._queued_input.clear()  # The search was cancelled or paused.
        match = self.session.match
        self.hub.access.helped.sync(match)
        if match.last_key is not None:
            match.last_key = len(match.timeline.moves)

    def draw_board(self, canvas: Canvas) -> None:
        session = self.session
        if session.ghost:
            session.ghost.follow()
        paused = session.phase is Phase.PAUSED and not session.activity
        if not (self._hides_board and (paused or not (self.is_active or session.activity))):
            session.painter.paint(canvas)
            if session.painter.animating:
                self.changed()
        if self._shows_ending:
            more = self.scorecard.lines() if self.scorecard else ()
            display.ending(session, more, self._ending_actions()).draw(canvas)
        elif paused and session.controls.pause_card:
            display.paused(session).draw(canvas)

    def panel(self) -> Iterable[Item]:
        offer = f"{self.offer.text} ({self.hub.keymap.shown(keys.OFFER)})" if self.offer else ""
        notice, until = self._notice
        offer = "\n".join(filter(None, (notice * (monotonic() < until), offer)))
        return display.panel(self.session, offer, has_ending=self._shows_ending)

    def click_board(self, x: int, y: int, button: int) -> None:
        if self.session.takes_keys:
            self.session.controls.click(x, y, button)
        elif self.session.is_answering:
            self._queued_input.keep("click", partial(self.session.controls.click, x, y, button))
        elif self._shows_ending:
            self._dismiss_ending()

    def actions(self) -> Iterator[Action]:
        actions = self._unrestricted_actions()
        first_try = self.first_try
        return first_try.restrict(actions) if first_try and first_try.is_on else actions

    def _unrestricted_actions(self) -> Iterator[Action]:
        session = self.session
        if self.offer:
            yield Action(keys.OFFER, self._accept_offer, self.offer.label)
        yield from log_actions(self, session.painter.thought)
        if session.is_answering:
            yield from self._waiting_actions()
        elif session.activity:
            yield from self._activity_actions()
        elif session.over:
            yield from self._ending_actions()
        elif session.phase is Phase.PAUSED:
            yield Action(keys.PAUSE, session.resume, _("resume"))
            yield Action(keys.SELECT, session.resume, _("resume"), in_footer=False)
            yield Action(keys.SOLVE, self._solve)
        else:
            yield from self._play_actions()
        yield from self._other_actions()

    def _play_actions(self) -> Iterator[Action]:
        controls = self.session.controls
        own = list(controls.actions())
        # However many keys a game has of its own, the footer still leads to its solvers.
        lead = [action for action in own if action.in_footer][:2]
        yield from lead
        yield Action(keys.SOLVE, self._solve)
        yield from own
        yield Action(keys.PAUSE, self.session.pause)
        yield from self._turn_actions()
        yield Action(keys.SELECT, self.session.pause, _("pause"), in_footer=False)

    def _turn_actions(self) -> Iterator[Action]:
        if self.session.controls.can_undo:
            yield Action(keys.UNDO, self.session.undo)
            yield Action(
                keys.REDO, self.session.redo, in_footer=bool(self.session.match.timeline.undone)
            )

    def _waiting_actions(self) -> Iterator[Action]:
        yield Action(keys.BACK, self.session.take_back, _("cancel"))
        yield Action(keys.PAUSE, self.session.pause, in_footer=False)
        for action in self._move_actions():
            keep = partial(self._queued_input.keep, action.key.id, partial(self._press, action.key))
            yield replace(action, run=keep)

    def _move_actions(self) -> Iterator[Action]:
        yield from self.session.controls.actions()
        yield from self._turn_actions()

    def _press(self, key: Key) -> None:
        """What the key does now, which the answer may have changed."""
        if action := next((one for one in self._move_actions() if one.key is key), None):
            action.run()
            self.touched()

    def _activity_actions(self) -> Iterator[Action]:
        session, activity = self.session, self.session.activity
        assert activity
        paused = session.phase is Phase.PAUSED
        toggle, label = (session.resume, _("resume")) if paused else (session.pause, _("pause"))
        if activity.watched:
            yield Action(keys.PAUSE, toggle, label)
            yield Action(keys.STEP, self._step)
            yield Action(keys.EXPLAIN, self._explain)
            yield Action(keys.FASTER, activity.stepper.faster)
            yield Action(keys.SLOWER, activity.stepper.slower, in_footer=not paused)
        if session.autopilot:
            yield Action(keys.SOLVE, session.take_back, _("stop"))
            yield Action(keys.SELECT, toggle, label, in_footer=False)
        else:
            yield Action(
                keys.SELECT, session.take_back, _("skip") if activity.watched else _("cancel")
            )
            yield Action(keys.PAUSE, toggle, label, in_footer=paused)

    def _ending_actions(self) -> Iterator[Action]:
        if self.scorecard:
            yield from self.scorecard.actions()
        if not self._shows_ending:
            yield Action(keys.SOLVERS, self._choose_solver)
            yield Action(keys.SOLVE, self._solve, _("solve again"))
            yield Action(keys.EXPLAIN, self._explain)
        if not self.trial:
            yield Action(keys.NEW, partial(offer_new_game, self.hub, self.session.match))
        yield Action(keys.RESTART, self._restart)
        yield Action(keys.REPLAY, self._replay)
        if can_analyze(match := self.session.match):
            label = _("review") if match.status == "solved" else _("why it was lost")
            yield Action(keys.WHY, partial(self._replay, why=True), label)
        if self._shows_ending:
            yield Action(keys.SOLVE, self._solve, _("see it solved"))
            yield Action(keys.SELECT, self._dismiss_ending, _("see the board"))

    def _other_actions(self) -> Iterator[Action]:
        session = self.session
        yield Action(keys.EXPLAIN, self._explain)
        yield Action(keys.SOLVERS, self._choose_solver)
        if session.phase is not Phase.PAUSED or session.activity:
            yield from session.controls.extras()
            yield from session.painter.actions()
        yield Action(keys.RESTART, self._restart)
        yield Action(keys.REPLAY, self._replay)
        yield Action(keys.RACE, self._race)
        if not self.trial:
            yield Action(keys.NEW, partial(offer_new_game, self.hub, self.session.match))
            yield Action(keys.EDIT, lambda: self.hub.open.editor(self._looked_at()))
            yield from self.hub.external_editor_actions(session.match)
        yield Action(keys.BACK, self.leave, _("back") if self.trial else _("home"))

    @property
    def _shows_ending(self) -> bool:
        """A solver's ending goes in the panel instead, so as not to cover what it found."""
        match, painter = self.session.match, self.session.painter
        dismissed = self._ending_dismissed_at == match.timeline.revision
        wanted = match.last_key is not None or painter.is_bare
        return self.session.over and wanted and not dismissed and not painter.animating

    def _dismiss_ending(self) -> None:
        self._ending_dismissed_at = self.session.match.timeline.revision

    def _session_changed(self) -> None:
        self.hub.access.helped.sync(self.session.match)
        if not self.session.activity:
            self._queued_input.release()
        if self._progressed:
            self._progressed(self)
        self.changed()

    def _accept_offer(self) -> None:
        offer, self.offer = self.offer, None
        if offer:
            offer.accept()

    def _step(self) -> None:
        self.session.pause()
        if self.session.activity:
            self.session.activity.stepper.step_once()

    def _solve(self, solver: Solver | None = None) -> None:
        """A finished game starts over, and so does a solver's when another solver is picked."""
        match = self.session.match
        solvers_own = match.timeline.moves and not match.player and not match.branched
        if self.session.over or (solvers_own and (solver or match.verdict)):
            self._restart()
        self.session.hand_over(solver or self.session.solver, attempt=fresh_seed())

    def _choose_solver(self) -> None:
        solvers = self.hub.access.solvers(self.session.match.game)
        choices = [Choice(one.name, partial(self._solve, one), _(one.summary)) for one in solvers]
        current = next((at for at, one in enumerate(solvers) if one is self.session.solver), 0)
        self.app.push_screen(ChoiceDialog(_("Choose a solver"), choices, current))

    def _restart(self) -> None:
        before = self.session
        match = before.match.restarted()
        before.close()
        if self.trial:
            self.show(Session(self.hub, match, type(before.controls)))
            self.session.wake()
        else:
            self.hub.games.begin(match)
        self.session.solver, self.session.solver_speed = before.solver, before.solver_speed
        if before.ghost:
            self.session.set_ghost(before.ghost.whole_run)

    def _replay(self, why: bool = False) -> None:
        """Beside the ghost, if there is one: a branch has the game that it came from."""
        match, ghost = self._looked_at(), None if why else self.session.ghost
        self.hub.open.replay(
            match.copy(), match.title, ghost.whole_run.copy() if ghost else None, why
        )

    def _explain(self) -> None:
        self.hub.open.explain(self.session.match, self.session.solver)

    def _race(self) -> None:
        self.hub.open.race(self._looked_at())

    def _looked_at(self) -> AnyMatch:
        """Studying a board that a pause would hide, while its clock stands, is help."""
        if self._hides_board:
            self.session.match.assist()
        return self.session.match

    @property
    def _hides_board(self) -> bool:
        """Whether the board may be seen only while its clock runs."""
        return self.session.controls.hides_when_paused and not self.session.over


def game_screen(hub: ScreenContext) -> GameScreen | None:
    """The screen of the open game, even if others cover it. A trial does not count."""
    screens = (one for one in hub.app.screen_stack if isinstance(one, GameScreen))
    return next((screen for screen in screens if not screen.trial), None)


def show_offer(hub: ScreenContext, text: str, label: str, accept: Callable[[], object]) -> None:
    """Put an offer beside the open game, without disturbing it."""
    if screen := game_screen(hub):
        screen.offer = Offer(text, label, accept)
        screen.changed()
