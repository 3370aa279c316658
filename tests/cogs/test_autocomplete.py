import pytest

from bot.terminal.parser import read_line

NAME_OPTIONS = {"target", "allies", "shooter", "shooters", "attacker", "who", "with", "cleric", "caster"}


@pytest.fixture
async def fight(session):
    await session.do(
        "@mira /character add name:Mira hp:9",
        "@ann /character add name:Ann hp:9",
        "@kay /character add name:Kaytar hp:9",
        "@gm /spawn monster:orc count:3 hp:6",
        "@gm /engage who:Kaytar with:orc 2",
        "@gm /damage target:orc 2, Ann amount:1",
        "@gm /damage target:orc 1 amount:6",
    )
    return session


async def choices(session, user, typed):
    found = await session.keyboard.suggest(user, read_line(typed, session.keyboard.commands))
    return [(choice["name"], choice["value"]) for choice in found]


@pytest.mark.parametrize(
    ("user", "typed", "label", "value"),
    [
        ("mira", "/fire target:", "Orc 2, hurt, fighting Kaytar", "Orc 2"),
        ("kay", "/attack target:o", "Orc 2, hurt, fighting Kaytar", "Orc 2"),
        ("mira", "/attack target:", "Orc 3, unhurt", "Orc 3"),
        ("mira", "/fire target:orc 2 allies:", "Kaytar, unhurt, fighting Orc 2", "Kaytar"),
        ("mira", "/fire target:orc 2 allies:Kaytar, a", "Kaytar, Ann, hurt", "Kaytar, Ann"),
        ("mira", "/heal target:", "Ann, hurt", "Ann"),
        ("kay", "/character use name:", "Kaytar, unhurt, fighting Orc 2", "Kaytar"),
        ("gm", "/attack attacker:foe", "foes, all 2", "foes"),
        ("gm", "/spawn monster:wig", "Wight", "Wight"),
        ("gm", "/effect add target:Ann name:sle", "asleep", "asleep"),
    ],
)
async def test_the_likely_choice_is_first(fight, user, typed, label, value):
    assert (await choices(fight, user, typed))[0] == (label, value)


async def test_a_label_works_as_its_value_does(fight):
    for typed in ("", "Mira, "):
        for label, value in await choices(fight, "gm", f"/heal target:{typed}"):
            by_label, by_value = [
                await fight.text(f"@gm /figure edit name:{n} dex:9") for n in (label, value)
            ]
            assert by_label == by_value and "changed" in by_value


async def test_every_name_option_autocompletes_and_every_option_is_described(session):
    for name, command in session.keyboard.commands.items():
        for option in command.parameters:
            assert len(option.description) > 3, (name, option.name)
            names_a_figure = option.name == "name" and name.startswith(("figure", "character use"))
            assert option.autocomplete or not (names_a_figure or option.display_name in NAME_OPTIONS)
