"""The bot, noting in held.txt the seconds for which its event loop is held, whenever that is over 5 ms."""

import asyncio
import time
from pathlib import Path

from bot import cli

TICK = 0.002
_run = cli.run


async def _watch():
    now = time.perf_counter()
    while True:
        await asyncio.sleep(TICK)
        last, now = now, time.perf_counter()
        if (held := now - last - TICK) > 0.005:
            with Path("held.txt").open("a", encoding="utf-8") as file:
                file.write(f"{held}\n")


async def _watched(*arguments):
    watching = asyncio.create_task(_watch())
    await _run(*arguments)
    watching.cancel()


if __name__ == "__main__":
    cli.run = _watched
    cli.main(["run"])
