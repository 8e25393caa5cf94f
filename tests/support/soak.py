"""`make soak` gives the tests that repeat themselves more rounds than `make test` has time for."""

import os

SOAKING = "GAMEHUB_SOAK" in os.environ


def rounds(usual, soak):
    return soak if SOAKING else usual
