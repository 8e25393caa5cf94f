import re

import pytest
from rich.cells import cell_len

from hub.cli.group import COMMANDS
from tests.support.cli import run


@pytest.mark.parametrize("command", ["", *COMMANDS, "new maze"])
def test_help_is_in_chinese_and_fits(monkeypatch, command):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    text = run(*command.split(), "--help").stdout
    assert text.startswith("用法：")
    assert "显示此帮助后退出。" in text
    assert not re.search(r"\b(the|and|of|for|default)\b(?!-)", text)
    assert all(cell_len(line) <= 80 for line in text.splitlines() if not line.isascii())


def test_a_result_is_in_chinese(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert run("solve", "maze/forest").stdout.startswith("森林：已解出。用 33 步走出了迷宫。")
