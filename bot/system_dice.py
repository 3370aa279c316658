import os


class SystemDice:
    """The operating system's randomness, which players cannot predict.

    It is fetched in bulk, as a call for each die costs more than the rest of a roll. The remainder of 64
    bits favours no face by more than one part in 10^13, even on a million sides.
    """

    def __init__(self) -> None:
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        while True:  # large rolls are made on other threads, so any check could be stale
            try:
                return self._words.pop() % sides + 1
            except IndexError:
                self._words = memoryview(os.urandom(4096)).cast("Q").tolist()
