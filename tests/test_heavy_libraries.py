"""Heavy libraries load where they are used: not at start-up, nor for each player on a server."""

import subprocess
import sys

import pytest

HEAVY = {"PIL", "numpy", "shapely", "gymnasium", "httpx", "asyncssh"}


@pytest.mark.parametrize(
    "modules",
    ["hub.cli, hub.ui.launch, hub.ui.app, hub.ui.home.screen", "hub.server.preload"],
    ids=["start-up", "served player"],
)
def test_no_heavy_library_is_loaded(modules):
    program = f"import sys, {modules}; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=True
    )
    assert not done.stderr  # The preload only logs a failure, having then loaded too little.
    assert not HEAVY.intersection(done.stdout.split())
