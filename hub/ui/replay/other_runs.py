"""Choosing a second run to set beside one."""

from functools import partial

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.storage.saves.folder import Save
from hub.storage.saves.writing import SaveWriter
from hub.ui.context import ScreenContext
from hub.ui.dialogs.choice import Choice, ChoiceDialog
from hub.ui.replay.listing import DATE
from hub.views import result_text

MOST_OFFERED = 50


def choose_other_run(hub: ScreenContext, match: AnyMatch, label: str) -> None:
    """Offers the saves of the same scenario: those with the same seed first, then the latest."""
    whole = match.until(len(match.timeline.moves))
    whole.verdict = match.verdict
    own = SaveWriter(whole).summary()
    identity = {"seed", "player", "solver", "branched", "steps", "score"}

    async def set_beside(save: Save) -> None:
        other, _summary = await hub.in_thread(partial(hub.access.save_folder.load, save.path))
        hub.open.replay(whole, label, beside=other)

    async def offer() -> None:
        await hub.games.flush()
        saves = await hub.in_thread(partial(hub.access.save_folder.saves, None, True))
        others = [
            save
            for save in saves
            if (save.summary.game, save.summary.edition) == (own.game, own.edition)
            if any(getattr(save.summary, key) != getattr(own, key) for key in identity)
        ]
        if not others:
            raise HubError(_("There is no other run of this scenario yet."))
        others.sort(key=lambda save: save.summary.seed != own.seed)
        choices = [
            Choice(_line(save), partial(hub.busy, partial(set_beside, save)), _about(save))
            for save in others[:MOST_OFFERED]
        ]
        hub.app.push_screen(ChoiceDialog(_("Set beside"), choices))

    hub.busy(offer)


def _line(save: Save) -> str:
    summary = save.summary
    result = f"{result_text.status_word(summary.status)} {summary.score:,}"
    return " · ".join(filter(None, (summary.name, summary.who, result, DATE.text(save))))


def _about(save: Save) -> str:
    return result_text.remarks(save.summary)
