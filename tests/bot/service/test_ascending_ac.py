import pytest


@pytest.mark.parametrize(
    ("scale", "typed", "shown"),
    [
        ("descending", "4", "AC 4."),
        ("descending", "10", "AC 10."),
        ("descending", "15", "AC 4."),
        ("descending", "29", "AC −10."),
        ("ascending", "15", r"AC 4 [15]."),
        ("ascending", "10", r"AC 9 [10]."),
        ("ascending", "7 [12]", r"AC 7 [12]."),
    ],
)
async def test_ac_is_typed_on_the_tables_scale(session, scale, typed, shown):
    await session.do(f"/rules set ac:{scale}")
    reply = await session.text(f"/spawn monster:orc ac:{typed}")
    assert ("read as ascending" in reply) == (scale == "descending" and int(typed) > 10)
    assert shown in await session.text("/figure show name:orc")


async def test_a_button_and_a_block_mean_the_same_under_either_setting(session):
    await session.do("/rules set ac:ascending")
    assert "needed 15" in await session.text("/fire target:Bat ac:15", 1)
    assert "needed 15" in await session.text("press Again", 1)
    assert "AC 6 [13]" in await session.text("/spawn monster:Imp: AC 6; HD 1")
    await session.do("/rules set ac:descending")
    assert "needed 15" in await session.text("press Again", 1)


async def test_an_answered_question_reads_the_ac_once(session):
    await session.do("/rules set ac:ascending", "/spawn monster:orc count:2")
    await session.say("/figure edit name:Or ac:15")
    assert "AC 4 [15]" in await session.text("press Orc 2")


async def test_the_remark_does_not_give_a_hidden_ac_away(session):
    await session.do("/rules set hide:hp-and-ac", "/spawn monster:orc ac:17")
    await session.say("/figure edit name:orc ac:17")
    assert "17" not in session.further[0].text
    assert b"ascending" not in (await session.say("@ann /log")).files["log.txt"]
