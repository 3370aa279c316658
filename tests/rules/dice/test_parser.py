from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.parser import parse
from rules.dice.sources import RandomDice, entered_d20s
from rules.errors import Refusal
from tests.support.dice import Loaded


def total(typed, *faces, then=1):
    return parse(typed).roll(Loaded(*faces, then=then)).total


@pytest.mark.parametrize(
    ("spellings", "lowest", "highest"),
    [
        (["d20", "D20", " 1 d 20 ", "１ｄ２０", "d20.", "2d20kl1", "2d20kh", "1d20 @everyone"], 1, 20),
        (["1D6 + 1", "2-7", "2–7", "2 to 7", "1d6 - -1", "1d6\u00a0+\u00a01"], 2, 7),
        (["d%", "d00", "1d100", "1-100"], 1, 100),
        (["1d1000", "1d1,000"], 1, 1000),
        (["3d6x10", "3d6×10", "3d6 X 10", "3d6*10", "30-180"], 30, 180),
        (["1d6−1", "1d6 + -1", "1d6—1", "0-5"], 0, 5),
        (["2d6 * 2d6"], 4, 144),
        (["(1d6+1)*2"], 4, 14),
        (["1d6/2", "1d6÷2"], 0, 3),
        (["4d6k3", "4d6kh3", "4d6dl1", "3-18", "3 dice"], 3, 18),
        (["2d6 reaction", "2d6: for morale", "2d6 damage", "2d6 kobolds", "2-12 orcs"], 2, 12),
        (["1000d1000"], 1000, 1_000_000),
        (["2+3*4"], 14, 14),
        (["7-2"], 5, 5),
    ],
)
def test_notation_has_its_range(spellings, lowest, highest):
    for typed in spellings:
        assert (total(typed), total(typed, then=10**6)) == (lowest, highest), typed


def test_percentile_dice_give_every_value():
    assert [total("d%", face) for face in range(1, 101)] == list(range(1, 101))


@pytest.mark.parametrize(("typed", "kept"), [("4d6k3", 14), ("4d6dl1", 14), ("4d6kl1", 2), ("4d6dh1", 10)])
def test_keeping_and_dropping(typed, kept):
    assert total(typed, 3, 6, 2, 5) == kept


def test_a_die_explodes_on_its_highest_face():
    assert [total("1d6!", 5), total("1d6!", 6, 6, 2)] == [5, 14]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("2-7", "1d6+1"), ("3-18", "3d6"), ("2-8", "2d4"), ("30-300", "3d10×10"), ("4-14", "2d6+2")],
)
def test_a_books_range_names_its_dice(typed, dice):
    assert parse(typed).notation == dice


def test_words_after_the_dice_are_a_label_as_typed():
    assert parse("1d20 please don’t miss").label == "please don’t miss"


@pytest.mark.parametrize(
    "typed",
    [
        *("1d6 1", "1d0", "0d6", "1/0", "1d1!", "99999d6", "9999999d999999999", "", "orc", "1d6+", "(1d6"),
        *("1d6)", "4d6k5", "1d6 fire + 2", "1d6 2d6", "1.5d6", "600d6+600d6", "2**8", "9" * 150),
    ],
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        total(typed)


def test_a_rolled_zero_is_not_divided_by():
    with pytest.raises(Refusal, match="zero"):
        total("6/(1d6-1)", 1)


_PIECES = [*"dD0123456789+-*/x×−()!%k hl.,#{}", "d6", "d20", "kh", "dl", "100", " to ", "dice", "²", "٣", "½"]


@settings(max_examples=1000)
@given(st.one_of(st.lists(st.sampled_from(_PIECES), max_size=14).map("".join), st.text(max_size=30)))
def test_any_text_gives_a_result_or_a_refusal(typed):
    with suppress(Refusal):
        expression = parse(typed)
        roll = expression.roll(RandomDice(Random(1)))
        assert isinstance(roll.total, int)
        assert sum(len(throw.faces) for throw in roll.throws) == expression.dice


@pytest.mark.parametrize("typed", ["19 1 16", "19, 1, 16", "19,1,16.", "19, 1 and 16", "１９ 01 16"])
def test_entered_rolls(typed):
    assert entered_d20s(typed) == (19, 1, 16)


@pytest.mark.parametrize("typed", ["0", "21", "-3", "nine", "9+2"])
def test_an_entered_roll_is_a_face(typed):
    with pytest.raises(Refusal, match="1 to 20"):
        entered_d20s(typed)
