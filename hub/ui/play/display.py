"""The game screen's panel, and its pause and ending cards."""

from collections.abc import Iterable, Iterator

from hub.core.drawing import SolverDrawing
from hub.core.i18n import _, scenario_words
from hub.core.state import Status
from hub.ui.play.session import Phase, Session
from hub.views import drawing, keys, result_text, theme
from hub.views.card import Card
from hub.views.keys import Action
from hub.views.look import Ink
from hub.views.panel import Gap, Heading, Item, Note, Paragraph, Stat, counts_of


def panel(session: Session, offer: str, has_ending: bool) -> Iterator[Item]:
    look, match = session.hub.look, session.match
    if session.save_failed:
        yield Note(f"{look.glyph(theme.FAULT)} {_('Not saved')}", theme.FAILURE)
    yield from session.painter.status(look)
    if not (session.activity or session.over):
        yield from session.controls.figures()
    if session.ghost:
        yield from session.ghost.status(look)
    if session.phase is Phase.COUNTDOWN:
        yield Heading(_("Get ready: {count}").format(count=session.count))
    elif session.phase is Phase.PAUSED and not (session.activity or session.controls.pause_card):
        card = paused(session)
        yield Heading(card.heading)
        yield from (Note(text, ink) for text, ink in card.lines)
    for text, ink in ((offer, theme.KEY), (session.note, theme.NOTICE)):
        if text:
            yield Gap()
            yield Note(text, ink)
    if match.outcome and not has_ending:
        yield from result_text.outcome_items(match.outcome)
    if session.activity or (match.outcome and session.painter.thought):
        yield from _thinking(session)
    elif not session.over:
        if session.phase is not Phase.PAUSED:  # It offers keys that a pause turns off.
            yield from session.controls.status(look)
        if not (match.timeline.moves or session.note or offer):
            yield Gap()
            yield Note(scenario_words(match.scenario.description))


def _thinking(session: Session) -> Iterator[Item]:
    activity, painter = session.activity, session.painter
    yield Heading(activity.label if activity else session.solver.name)
    if activity and activity.watched:
        paused = session.phase is Phase.PAUSED
        yield Stat(_("Paused") if paused else _("Speed"), activity.stepper.speed_text)
    yield from counts_of(painter.thought)
    yield from painter.legend(session.hub.look)
    if isinstance(painter.thought, SolverDrawing):
        yield from drawing.panel(painter.thought)
    elif session.autopilot or not activity:
        yield Paragraph(_(session.solver.summary), whole_or_not_at_all=not activity)


def paused(session: Session) -> Card:
    resume = session.hub.keymap.shown(keys.PAUSE), _("resume"), session.resume
    lines = []
    if left := session.pauses_left:
        more = _("Free pauses after this one: {count}").format(count=left - 1)
        lines.append((more, theme.QUIET if left > 1 else theme.NOTICE))
    elif left == 0:
        lines.append(
            (_("No free pause is left. If you go on, this game will not rank."), theme.NOTICE)
        )
    return Card(_("Paused"), lines=lines, choices=[resume])


def ending(session: Session, more: Iterable[tuple[str, Ink]], actions: Iterable[Action]) -> Card:
    match, keymap = session.match, session.hub.keymap
    won = match.status is Status.SOLVED
    message = match.outcome.message if match.outcome else ""
    lines = (
        (message, theme.TEXT),
        (match.game.headline(match.state), theme.STRONG),
        *more,
    )
    victory = result_text.status_word(match.status) if match.last_key is None else _("You win!")
    return Card(
        victory if won else _("Game over"),
        result_text.status_color(match.status),
        [(text, ink) for text, ink in lines if text is message or text not in message],
        [(keymap.shown(action.key), action.text, action.run) for action in actions],
    )
