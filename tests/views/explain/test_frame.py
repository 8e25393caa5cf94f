import gettext
import string
from importlib import import_module
from pkgutil import walk_packages

import pytest
from rich.cells import cell_len

import hub.games
from hub.core.i18n import CATALOGS
from hub.core.remarks import Pseudocode, StepKind
from hub.games import game_named
from hub.storage.library import Library
from hub.storage.paths import Home
from hub.views.canvas import Canvas
from hub.views.explain.frame import ExplainFrame
from hub.views.look import Look
from tests.support.explaining import explanation_of
from tests.support.mazes import match_on

SCENARIOS = ["maze/sun", "link/first-steps", "map/spring-and-autumn", "snake/garden"]
SOLVERS = [
    (one, solver.name) for one in SCENARIOS for solver in game_named(one.split("/")[0]).solvers
]


def text_of(frame, size=(80, 22), look=Look()):  # noqa: B008
    canvas = Canvas(*size, look)
    frame.draw(canvas)
    return str(canvas)


def constants(kind):
    modules = walk_packages(hub.games.__path__, "hub.games.")
    values = [
        one
        for module in modules
        if ".solvers." in module.name
        for one in vars(import_module(module.name)).values()
    ]
    values += [part for one in values if isinstance(one, tuple) for part in one]
    return {one for one in values if isinstance(one, kind)}


@pytest.mark.parametrize(("scenario", "name"), SOLVERS)
def test_every_solver_shows_its_lit_line_and_its_whole_sentence(scenario, name):
    explanation = explanation_of(Library(Home.of_user()).open(scenario).deal(1), name, 150)
    frame = ExplainFrame(explanation, {})
    first_of_kind = {
        explanation.remark_at(step).kind: step for step in range(len(explanation), 0, -1)
    }
    for kind, step in first_of_kind.items():
        explanation.seek(step)
        frame.board.zoom = step
        text = text_of(frame, look=Look("mono", ascii=True))
        assert explanation.remark.sentence.replace(" ", "") in "".join(text.split())
        assert kind.does == "end" or ">" + kind.code.lines[kind.line - 1] in text


def test_pseudocode_fits_and_matches_in_both_languages():
    chinese = gettext.translation("gamehub", CATALOGS, ["zh_CN"]).gettext
    for code in constants(Pseudocode) | {kind.code for kind in constants(StepKind)}:
        lines, translated = code.text.splitlines(), chinese(code.text).splitlines()
        assert len(lines) == len(translated) <= 8 and lines != translated, code.title
        assert max(map(cell_len, lines + translated)) <= 34, code.title

    def fields(text):
        return {name for _text, name, *_rest in string.Formatter().parse(text) if name}

    for kind in constants(StepKind):
        assert 1 <= kind.line <= len(kind.code.lines)
        assert fields(chinese(kind.says)) <= fields(kind.says)


def test_cells_show_values_and_arrows_and_answer_when_asked():
    explanation = explanation_of(match_on(["S.3", "..E"]), "a-star")
    frame = ExplainFrame(explanation, {})
    explanation.seek(5)
    text = text_of(frame)
    assert "4+1" in text and "←" in text and "(2, 0) f=5" in text
    y, row = next((y, row) for y, row in enumerate(text.split("\n")) if "4+1" in row)
    assert frame.place_at(row.index("4+1"), y) == (2, 0)
    assert frame.answer((2, 0)) == (
        "(2, 0) [cost 3]: frontier, g = 4, h = 1, f = 5, reached from (1, 0). Learned at step 5."
    )
    explanation.seek(4)
    assert "noted nothing" in frame.answer((2, 0)) and "4+1" not in text_of(frame)
