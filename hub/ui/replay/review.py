"""The viewer's analysis of a game: it runs in the background, and one key tours its findings."""

from collections.abc import Callable, Iterator

from hub.core.analysis import Analysis, Finding, FindingKind
from hub.core.i18n import _
from hub.solving.analyzing import analyze
from hub.ui.replay.playback import Playback
from hub.ui.stepper import run_in_slices
from hub.views import theme
from hub.views.finding_marks import MARKS
from hub.views.look import Look
from hub.views.panel import Heading, Item, Note, Paragraph


class Review:
    def __init__(self, playback: Playback, changed: Callable[[], object]) -> None:
        self._playback, self._changed = playback, changed
        self.analysis: Analysis | None = None
        self.asked = False
        self._waiting_at: int | None = None

    @property
    def findings(self) -> list[Finding]:
        return list(self.analysis.findings) if self.analysis else []

    @property
    def on_view(self) -> Finding | None:
        return self._playback.painter.marked

    async def run(self) -> None:
        self.analysis = await run_in_slices(analyze(self._playback.match))
        if self._waiting_at == self._playback.position:  # Otherwise the player has gone on.
            self.next()
        self._changed()

    def next(self) -> None:
        """Go to the worst finding and, from any one, on to the next in the order of play."""
        self.asked, findings = True, self.findings
        self._playback.pause()
        if self.analysis is None:
            self._waiting_at = self._playback.position
        elif self.on_view in findings:
            self.show(findings[(findings.index(self.on_view) + 1) % len(findings)])
        elif self.analysis.worst:
            self.show(self.analysis.worst)

    def show(self, finding: Finding) -> None:
        self.asked, self._playback.painter.finding = True, finding
        self._playback.stop_at(finding.position)

    def panel(self, look: Look) -> Iterator[Item]:
        analysis, finding = self.analysis, self.on_view
        if not (analysis and finding and analysis.decided):
            yield Heading(_("Analysis"))
            yield Note(analysis.summary if analysis else _("Working…"), theme.TEXT)
        if analysis and finding:
            mark, findings = MARKS[finding.kind], self.findings
            count = f" {findings.index(finding) + 1}/{len(findings)}" * (len(findings) > 1)
            yield Heading(f"{look.glyph(mark.glyph)} {_(mark.name)}{count}", mark.ink)
            yield Note(finding.text, theme.TEXT)
            yield from self._playback.painter.finding_legend(finding, look)
            if analysis.decided and finding.kind is not FindingKind.BLUNDER:
                yield Paragraph(analysis.summary, whole_or_not_at_all=True)
