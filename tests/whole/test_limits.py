"""Each limit works at its edge, and is refused just past it. Undo's and the log's are in tests/bot."""

import pytest

from tests.loopback.picker import Unsendable


@pytest.mark.parametrize(
    ("command", "edge", "past", "named"),
    [
        ("/character add name:{}", "x" * 40, "y" * 41, "40"),
        ("/spawn monster:orc name:{}", "x" * 40, "y" * 41, "40"),
        ("/spawn monster:orc count:{}", 100, 101, "100"),
        ("/spawn monster:orc count:{}", "1d100", "1d100+1", "100"),
        ("/spawn monster:Imp: AC 6; HD 1. {}", "x" * 3_983, "x" * 3_984, "4,000"),
        ("/fire target:{}", "x" * 40, "y" * 41, "40"),
        ("/roll dice:{}d6", 1_000, 1_001, "1,000"),
        ("/roll dice:500d6+{}d6", 500, 501, "1,000"),
        ("/roll dice:d{}", 1_000_000, 1_000_001, "1,000,000"),
        ("/roll dice:{}", "1+" * 99 + "d6", "1+" * 99 + "d20", "200"),
        ("/roll dice:{}", "(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20"),
        ("/roll dice:{}", "d6", "9" * 6_000, "200"),
        ("/fire target:{}", "orc", "orc, " * 1_199, "1,000"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_the_bots_limits(table, command, edge, past, named):
    assert named in await table.refuse("gm", command.format(past))
    await table.do("gm", command.format(edge))


@pytest.mark.parametrize(
    ("command", "edge", "past"),
    [
        ("/fire target:orc shots:{}", 100, 101),
        ("/attack target:orc attacks:{}", 100, 101),
        ("/roll dice:1000d1000000 times:{}", 100, 101),
        ("/character add name:Ann level:{}", 40, 41),
        ("/character add name:Ann level:{}", 0, -1),
        ("/character add name:Ann hp:{}", 9_999, 10_000),
        ("/character add name:Ann ac:{}", 29, 30),
        ("/character add name:Ann ac:{}", -10, -11),
    ],
)
async def test_the_limits_that_discords_picker_is_told(table, command, edge, past):
    with pytest.raises(Unsendable):
        await table.say("gm", command.format(past))
    await table.do("gm", command.format(edge))


async def test_five_hundred_figures(table):
    await table.do("gm", *["/spawn monster:orc count:100"] * 4, "/spawn monster:man count:99 side:party")
    assert "500" in await table.refuse("gm", "/spawn monster:ogre count:2")
    await table.do(
        "gm", "/spawn monster:ogre", "/engage who:men with:foes", "/status", "/status picture:True"
    )
    assert "500" in await table.refuse("kay", "/character add name:Kaytar")
    assert len(await table.suggest("kay", "/fire target:")) == 25
    assert len((await table.say("gm", "/figure show name:orc")).buttons) <= 25


async def test_twenty_effects(table):
    await table.do("gm", "/spawn monster:orc", *(f"/effect add target:orc name:{n:x<40}" for n in range(20)))
    assert "20" in await table.refuse("gm", "/effect add target:orc name:one more")


async def test_a_hundred_blows_a_figure(table):
    await table.do("gm", "/character add name:Ann hp:9999", "/spawn monster:Titan hd:100 ac:2")
    assert "of 100 blows" in (await table.do("gm", "/attack attacker:Titan target:Ann")).text
    assert "100" in await table.refuse("gm", "/spawn monster:Colossus hd:101 ac:2")


async def test_a_thousand_shots_a_command(table):
    rows = ["name,level", *(f"Lord {n},8" for n in range(1, 126)), "Page,1"]
    await table.do("gm", "/character import file:a.csv", files={"a.csv": "\n".join(rows).encode()})
    await table.do("gm", "/spawn monster:orc hp:9999")
    assert "1,000" in await table.refuse("gm", "/volley shooters:party target:orc")
    assert "of 1,000 arrows" in (await table.do("gm", "/volley shooters:lords target:orc")).text


async def test_an_import_of_256_kib(table):
    files = {
        "edge.csv": b"name\nAnn".ljust(256 * 1024, b"\n"),
        "past.csv": b"name\nAnn".ljust(256 * 1024 + 1),
    }
    assert "256 KiB" in await table.refuse("gm", "/character import file:past.csv", files)
    await table.do("gm", "/character import file:edge.csv", files=files)


async def test_odds_past_the_budget_are_per_shot(table):
    await table.do("gm", "/spawn monster:orc count:30 hp:40", "/spawn monster:man count:30 side:party hp:40")
    await table.do(
        "gm", "/engage who:men with:orc 1", "/engage who:orcs with:man 1", "/rules set into-melee:adnd-2e"
    )
    odds = await table.say("gm", "/odds target:orc 1 shots:100")
    assert "per shot" in odds.text and "Orc 1-30, each:** hit 0.7% (1/150)" in odds.text and not odds.files
