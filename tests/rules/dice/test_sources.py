import sys
from collections import Counter

from rules.dice.sources import SystemDice


def test_every_face_comes_from_as_many_words_across_refills(monkeypatch):
    words = iter(range(10_000))

    def urandom(size):
        return b"".join(next(words).to_bytes(8, sys.byteorder) for _ in range(size // 8))

    monkeypatch.setattr("os.urandom", urandom)
    dice = SystemDice()
    assert Counter(dice.roll(20) for _ in range(2_560)) == dict.fromkeys(range(1, 21), 128)
