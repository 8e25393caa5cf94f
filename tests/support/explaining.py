"""A solver's remarks, and its whole explanation."""

import math

from hub.solving.explaining import ExplainedRun, Recorder


def remarks_of(match, name, most=math.inf):
    """Plays the match."""
    remarks = []
    explained = ExplainedRun(
        match, match.game.solver(name), lambda one, _moves: remarks.append(one)
    )
    while not explained.run.done and len(remarks) < most:
        explained.step()
    return remarks, explained.run


def doing(word, remarks):
    return [remark for remark in remarks if remark.kind.does == word]


def recorded(recorder, most=math.inf):
    while len(recorder.explanation) < most and recorder.advance():
        pass
    return recorder.explanation


def explanation_of(match, name, most=math.inf):
    explanation = recorded(Recorder(match, match.game.solver(name)), most)
    explanation.seek(1)
    return explanation
