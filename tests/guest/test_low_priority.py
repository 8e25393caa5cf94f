import asyncio
import os
import sys

import pytest

from hub.guest import low_priority
from hub.ui.stepper import KEY_PRIORITY, Stepper, time_slice
from tests.support.app import open_hub

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux has priorities by thread"
)


async def test_only_work_that_runs_flat_out_is_lowered_and_only_meanwhile(monkeypatch):
    lowered, group, seen, done = low_priority.LowPriority(), [], [], asyncio.Event()
    monkeypatch.setattr(lowered, "_set_group", lambda nice: group.append(nice) or True)
    monkeypatch.setattr(KEY_PRIORITY, "run_busy_slice", lowered.run)
    usual = os.nice(0)

    def step():
        seen.append(os.nice(0))
        if seen[-1] == usual:
            return 0
        asyncio.get_running_loop().call_soon(done.set)
        return None

    if usual == 19:
        pytest.skip("the tests already run at the lowest priority")
    Stepper(step, lambda: None).start()
    await asyncio.wait_for(done.wait(), 30)
    assert (seen[0], seen[-1], os.nice(0)) == (usual, min(19, usual + low_priority.NICE), usual)
    async with asyncio.timeout(30):
        while len(group) < 2:
            await asyncio.sleep(0.02)
    assert group == [low_priority.NICE, 0]


async def test_a_lowered_slice_may_start_a_background_job():
    async with open_hub() as hub:
        done, lowered = asyncio.Event(), low_priority.LowPriority()
        lowered._set_group = lambda _nice: False

        async def job():
            done.set()

        hub.app.call_from_thread = lambda *_, **__: pytest.fail(
            "it would wait for the waiting loop"
        )
        hub.app.call_later(lowered.run, lambda: hub.context.background(job, "test"))
        await hub.until(done.is_set)


async def test_only_a_lowered_slice_offers_its_core_to_others(monkeypatch):
    lowered, offers = low_priority.LowPriority(), []
    lowered._set_group = lambda _nice: False
    monkeypatch.setattr(os, "sched_yield", lambda: offers.append(True))
    monkeypatch.setattr(KEY_PRIORITY, "give_way", lowered.give_way)
    list(time_slice())
    assert not offers
    assert lowered.run(lambda: any(offers for _turn in time_slice(30)))
