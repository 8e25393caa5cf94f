"""A folder that may not be read is not a missing one."""

import os
import shutil
import subprocess

import pytest

from tests.support.terminal import GAMEHUB

AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
pytestmark = pytest.mark.skipif(
    bool(AS_A_USER) and not shutil.which("setpriv"), reason="root reads all; needs setpriv"
)


@pytest.mark.parametrize(
    ("command", "locked"),
    [
        ("solve work/mine.toml", "work"),
        ("check work", "work"),
        ("check .", "work"),
        ("edit work/mine.toml", "work"),
        ("replay work/mine.toml --json", "work"),
        ("list", "home/scenarios"),
        ("saves", "home/saves/old"),
    ],
)
def test_the_reason_is_given(tmp_path, command, locked):
    folder = tmp_path / locked
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text('game = "snake"')
    folder.chmod(0)
    arguments = [*AS_A_USER, *GAMEHUB, *command.split()]
    result = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    folder.chmod(0o700)
    assert "Permission denied" in result.stderr
    assert "There is no" not in result.stderr
    assert folder.name in result.stderr
