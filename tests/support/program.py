import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

from bot.cli import main

PROJECT = Path(__file__).resolve().parents[2]


def play(*arguments):
    """What `oddmiss play` prints. It gets a thread, as it starts an event loop of its own."""
    with redirect_stdout(io.StringIO()) as printed, ThreadPoolExecutor(1) as thread:
        thread.submit(main, ["play", *map(str, arguments)]).result()
    return printed.getvalue()
