"""An attached file's size and text."""

from rules import limits
from rules.errors import Refusal


def check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(
            f"The limit is {limits.IMPORT_BYTES // 1024} KiB a file. Save just the part that is needed."
        )


def decoded(data: bytes, advice: str) -> str:
    check_size(len(data))
    try:
        if "\0" not in (text := data.decode("utf-8-sig")):
            return text
    except UnicodeDecodeError:
        pass
    raise Refusal(f"That file is not UTF-8 text. {advice}")
