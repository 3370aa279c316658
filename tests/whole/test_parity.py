"""The terminal and Discord run the same cogs."""

import re

import pytest

from bot.render.message import plain
from tests.support.program import PROJECT, play
from tests.whole.conftest import timeless


async def played_on_discord(bot, lines):
    """The script's transcript, laid out as the terminal does it."""
    replies = []
    for line in lines:
        user, command = line.removeprefix("@").split(" ", 1)
        if (label := command.removeprefix("press ")) == command:
            reply = await bot.say(user, "table", command)
        else:
            offering = [reply for reply in replies if label in reply.buttons]
            own = [reply for reply in offering if reply.user == user and label in ("Again", "Undo")]
            reply = await bot.press(user, (own or offering)[-1], label)
        replies.append(reply)
        yield f"> {line}\n{'(private) ' * reply.private}{plain(reply.text)}\n"
        for name, data in reply.files.items():
            yield f"--- {name}\n{data.decode().rstrip()}\n"
        yield " ".join(f"[{label}]" for label in reply.buttons) + "\n" * (1 + bool(reply.buttons))


@pytest.mark.parametrize("script", sorted((PROJECT / "examples").glob("*.txt")), ids=lambda path: path.stem)
async def test_a_script_with_the_same_dice_gives_the_same_text(unstarted, script):
    text = script.read_text(encoding="utf-8")
    seed = re.search(r"--seed (\d+)", text)[1]
    unstarted.arguments = ("tests.loopback.seeded_bot", seed)
    await unstarted.start()
    lines = [line for line in text.splitlines() if line.startswith("@")]
    on_discord = "".join([part async for part in played_on_discord(unstarted, lines)])
    assert timeless(on_discord) == timeless(play(script, "--seed", seed))
