"""The server's log. Its child processes write to the same one."""

import logging


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("hub").setLevel(logging.INFO)
    # asyncio warns of each write to a client that has just hung up.
    logging.getLogger("asyncio").addFilter(lambda entry: "send() raised" not in str(entry.msg))
