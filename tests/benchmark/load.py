"""Many tables, and many channels at once."""

import asyncio
import re
import time
from statistics import median, quantiles

import psutil

from tests.benchmark.bots import HP, do, running, set_fight
from tests.benchmark.row import Row

TABLES, STARTS = 5_000, 31  # single starts vary far more than the 5% that is allowed
CHANNELS, COMMANDS, STRETCHES = 50, 20_000, 5
MIX = (
    "/fire target:orc 1",
    "/damage target:Mira amount:1",
    "/roll dice:2d6",
    "/fire target:orc 2",
    "/status",
)
NOISE = 1.05


async def rows():
    async with running() as bot:
        async for row in _many_tables(bot):
            yield row
    async with running() as bot:
        async for row in _many_channels(bot):
            yield row


def _mib(bot):
    return psutil.Process(bot.process.pid).memory_info().rss / 2**20


async def _in_each(channels, work):
    for first in range(0, len(channels), CHANNELS):
        await asyncio.gather(*map(work, channels[first : first + CHANNELS]))


async def _many_tables(bot):
    channels = [f"table-{n}" for n in range(TABLES)]
    await _in_each(channels, lambda channel: set_fight(bot, channel, 20))
    built = _mib(bot)
    await bot.restart()
    await _in_each(channels, lambda channel: do(bot, "mira", channel, "/fire target:orc 1"))
    loaded = _mib(bot)
    measured = f"{built:.0f} MiB resident as played, {loaded:.0f} MiB as read back from disk"
    yield Row("5,000 live tables of 20 figures", measured, "at most 150 MiB", max(built, loaded) <= 150)

    starts = {bot.database: [], bot.folder / "empty.db": []}
    for _ in range(STARTS):
        for database, taken in starts.items():
            await bot.kill()
            bot.settings["ODDMISS_DB"], began = str(database), time.perf_counter()
            await bot.start()
            taken.append(time.perf_counter() - began)
    full, empty = map(median, starts.values())
    measured = f"{full:.2f} s against {empty:.2f} s with none"
    yield Row("Start-up with those 5,000 stored", measured, "no slower, within 5%", full <= empty * NOISE)


async def _many_channels(bot):
    channels, each = [f"table-{n}" for n in range(CHANNELS)], COMMANDS // CHANNELS
    await _in_each(channels, lambda channel: do(bot, "gm", channel, "/encounter start"))
    await _in_each(channels, lambda channel: set_fight(bot, channel, 20))
    latencies, memory = [], []

    async def play(channel):
        for n in range(each // STRETCHES):
            latencies.append((await do(bot, "mira", channel, MIX[n % len(MIX)])).latency)

    began = time.perf_counter()
    for _ in range(STRETCHES):
        await _in_each(channels, play)
        memory.append(_mib(bot))
    seconds = time.perf_counter() - began
    await bot.restart()
    lost = 0
    for channel in channels:
        sheet = (await bot.say("mira", channel, "/figure show name:Mira")).text
        lost += int(re.search(rf"(\d+)/{HP}", sheet)[1]) - (HP - each // len(MIX))
    work, p99 = "50 channels at once, 20,000 commands", quantiles(latencies, n=100)[-1]
    measured = (
        f"{len(latencies) / seconds:,.0f} commands a second, p99 {p99 * 1e3:.0f} ms; "
        f"{COMMANDS - len(latencies)} unanswered, {lost} lost"
    )
    yield Row(work, measured, "none unanswered or lost", len(latencies) == COMMANDS and not lost)
    measured = f"{', '.join(f'{mib:.1f}' for mib in memory)} MiB"
    yield Row(
        "Memory after each 4,000 of those", measured, "level, within 5%", memory[-1] <= memory[0] * NOISE
    )
