"""One question for both the bot and icepool: a superhero's 8 shots at an orc, past three friends."""

import icepool

from tests.support.game import Game

NAMES = ("Orc", "Ann", "Bo", "Cy")


def past_friends(hit_points):
    game = Game()
    game.add("Mira", level=8)
    game.spawn("orc", hp=hit_points[0])
    for name, hp in zip(NAMES[1:], hit_points[1:], strict=True):
        game.add(name, hp=hp)
        game.engage(name, "orc")
    return game


def icepool_odds(hit_points):
    """Each figure's chance to be struck, and to drop. Level 8 needs 8 against AC 6."""

    def shot(left, natural, damage):
        nearest = next((place for place in (1, 2, 3) if left[place]), None)
        hit = natural - (4 if nearest else 0) >= 8
        victim = 0 if hit else nearest if natural % 2 else None
        if victim is None or not left[0]:
            return left
        return tuple(max(0, hp - damage) if place == victim else hp for place, hp in enumerate(left))

    start = icepool.Die([tuple(hit_points)])
    left = icepool.map(shot, start, icepool.d20, icepool.d6, star=False, repeat=8)
    each = (left.marginals[place] for place in range(4))
    return {
        name: (die.probability("<", hp), die.probability(0))
        for name, hp, die in zip(NAMES, hit_points, each, strict=True)
    }
