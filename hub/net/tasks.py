"""Background tasks, held so that the garbage collector does not end them."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any


class Tasks(set[asyncio.Task[Any]]):
    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """A bug in `work` is logged, and ends nothing else."""
        task = asyncio.create_task(work)
        self.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[object]) -> None:
        self.discard(task)
        if not task.cancelled() and (bug := task.exception()):
            logging.getLogger(__name__).error("a bug in a background task", exc_info=bug)
