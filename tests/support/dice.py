from collections import deque

D6, D20 = range(1, 7), range(1, 21)


class Loaded:
    """Shows the given faces in order, and after them `then`, or the highest face if that is lower."""

    def __init__(self, *faces, then=1):
        self.faces, self.then, self.rolled = deque(faces), then, []

    def roll(self, sides):
        self.rolled.append(sides)
        face = self.faces.popleft() if self.faces else min(self.then, sides)
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
