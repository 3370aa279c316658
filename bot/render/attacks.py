"""Shots and blows: the outcome, then the arithmetic, then why."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.render import arithmetic
from bot.render.describe import describe
from bot.render.message import number
from bot.render.phrases import health, name, names, the_kind
from bot.render.secrets import veil_for
from rules.combat.combatant import Someone
from rules.combat.damage import Wound
from rules.combat.events import Allowed, FantasyRoll, HalflingsPaired, MayShootBack, Reminded, Strike
from rules.combat.melee import HIT_DICE_PLUS
from rules.combat.missiles import MassFire
from rules.combat.to_hit import AttackRoll, Modifier
from rules.odds.exact import Odds
from rules.orders.actors import Exchange
from rules.text import counted


@describe.register
def exchange(facts: Exchange) -> list[str]:
    strikes = facts.strikes
    wounds = [strike.wound for strike in strikes if strike.wound]
    reasons = [*dict.fromkeys(_counts(facts)), *_rule_reasons(strikes), *arithmetic.harm_reasons(wounds)]
    if len(strikes) == 1:
        dice = [arithmetic.one_roll(strikes[0]), *map(arithmetic.damage_dice, wounds)]
        lines = [_outcome(strikes[0], facts.noun), " ".join(filter(None, dice + reasons))]
    else:
        landed = (strike.wound for strike in strikes if strike.wound and strike.struck)
        lines = [_totals(strikes, facts.noun), _losses(landed), *_dice_lines(strikes), " ".join(reasons)]
    return [*lines, " ".join(_leftovers(facts))]


def _counts(facts: Exchange) -> Iterable[str]:
    for event in facts.events:
        if isinstance(event, Allowed):
            yield from arithmetic.why_so_many(event)
        elif isinstance(event, HalflingsPaired):
            yield (
                "Halflings: every two shoot as "
                f"three{'' if event.extra_shot else ', but only at normal types'}."
            )


def remarks(facts: object) -> Iterable[str]:
    if isinstance(facts, Odds):
        return arithmetic.why_so_many(facts.allowed)
    said: dict[str, None] = {}
    for event in facts.events if isinstance(facts, Exchange) else ():
        if isinstance(event, Reminded):
            said[f"For the referee to apply: {the_kind(event.monster)}'s hit {event.text}."] = None
        elif isinstance(event, MayShootBack):
            said[f"{name(event.figure)} has magic arrows too, and may shoot back."] = None
    return said


def _rule_reasons(strikes: Sequence[Strike]) -> Iterable[str]:
    mattered = (s for s in strikes if s.strikes_a_friend or s.strays_at or s.draw or s.stray_die)
    return dict.fromkeys(strike.rule.reason for strike in mattered)


def _outcome(strike: Strike, noun: str) -> str:
    whose, against = f"{name(strike.attacker)}'s {noun}", name(strike.against)
    if strike.verdict in ("kill", "drive back"):
        return f"**{whose} {f'kills {against}' if strike.verdict == 'kill' else f'drives {against} back'}.**"
    if not (wound := strike.wound):
        return f"**{whose} misses {against}.**"
    if strike.verdict == "unknown" and isinstance(strike.roll, AttackRoll):
        return _outcome_without_ac(strike, strike.roll, whose, wound)
    lands = f"**{whose} {'strikes' if strike.strikes_a_friend else 'hits'} {name(wound.victim)}**"
    return (
        f"{lands} for {wound.damage}{health(wound.victim)}." if wound.damage else f"{lands} but does no harm."
    )


def _outcome_without_ac(strike: Strike, roll: AttackRoll, whose: str, wound: Wound) -> str:
    against = name(strike.against)
    stray = (
        f"strikes {name(strike.friends[0])} {arithmetic.stray_acs(strike.strays_at)}"
        if strike.strays_at
        else ""
    )
    if roll.best_ac_hit is not None:
        outcome = f"hits {against} at {arithmetic.best_ac_words(roll)}" + (f", and {stray}" if stray else "")
    elif not (outcome := stray):
        return f"**{whose} misses {against}, whatever the AC.**"
    return f"**{whose} {outcome}.** Damage {wound.damage}, not applied."


def _attackers(figures: Iterable[Someone]) -> str:
    return names({figure.id: figure for figure in figures}.values(), most=3)


def _totals(strikes: Sequence[Strike], noun: str) -> str:
    tally = Counter("friend" if strike.strikes_a_friend else strike.verdict for strike in strikes)
    hits, friends = tally["hit"] + tally["kill"], tally["friend"]
    parts = [f"{hits} of {counted(len(strikes), noun)} hit{'s' * (hits == 1)}"]
    if tally["unknown"]:
        parts = [f"{counted(tally['unknown'], noun)} at an unknown AC"] + [f"{hits} hit"] * bool(hits)
    if friends:
        parts.append(f"{friends} {'strikes' if friends == 1 else 'strike'} a friend")
    return f"**{_attackers(strike.attacker for strike in strikes)}: {', '.join(parts)}.**"


def _losses(wounds: Iterable[Wound]) -> str:
    taken: Counter[int] = Counter()
    victims: dict[int, Someone] = {}
    for wound in wounds:
        taken[wound.victim.id] += wound.damage
        victims[wound.victim.id] = wound.victim
    fallen = {id: victim for id, victim in victims.items() if victim.down and not victim.is_character}
    brief = fallen if len(fallen) > 2 else {}
    losses = [
        f"**{name(victim)}** takes {taken[id]}{health(victim)}."
        if taken[id]
        else f"{name(victim)} is unharmed."
        for id, victim in victims.items()
        if id not in brief
    ]
    return " ".join([f"**Down: {names(brief.values(), most=None)}.**"] * bool(brief) + losses)


def _standing_modifiers(roll: AttackRoll) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in roll.modifiers if modifier.name != HIT_DICE_PLUS)


def _dice_lines(strikes: Sequence[Strike]) -> list[str]:
    """A line for each sum: like attackers rolling against like targets share one."""
    several_attackers = len({strike.attacker.id for strike in strikes}) > 1
    alike: dict[object, list[Strike]] = {}
    for strike in strikes:
        roll, against = strike.roll, strike.against
        sums = (
            (roll.row[0], roll.ac, _standing_modifiers(roll)) if isinstance(roll, AttackRoll) else type(roll)
        )
        kin = against.name.rstrip("0123456789") if against.side == "foes" else None
        alike.setdefault((kin, sums, strike.ac_given), []).append(strike)
    return [_dice_line(group, several_attackers) for group in alike.values()]


def _dice_line(strikes: Sequence[Strike], several_attackers: bool) -> str:
    first, roll = strikes[0], strikes[0].roll
    who = f"{_attackers(strike.attacker for strike in strikes)} at" if several_attackers else "At"
    head = f"{who} {names(strike.against for strike in strikes)}"
    if isinstance(roll, AttackRoll):
        sums = f"d20{arithmetic.modifier_words(_standing_modifiers(roll))}"
        needed = f" {arithmetic.ac_words(first, roll)}, {sums}, needing {number(roll.needed or 0)}"
        head += f", {sums}" if roll.ac is None else arithmetic.about_ac(first, needed, f", {sums}")
    else:
        head += f", 2d6 over {roll.score}" if roll else ", no roll needed"
    return f"{head}: {', '.join(map(_die, strikes))}"


def _die(strike: Strike) -> str:
    roll, wound = strike.roll, strike.wound
    damage = f"for {wound.damage or 'nothing'}" if wound else ""
    if roll is None:
        return f"hit {damage}"
    if isinstance(roll, FantasyRoll):
        result = {"kill": " kills", "drive back": " drives back"}.get(strike.verdict, "")
        return f"{sum(roll.faces)}{f'{roll.modifier:+}' if roll.modifier else ''}{result}"
    plus = "".join(f"{modifier.amount:+}" for modifier in roll.modifiers if modifier.name == HIT_DICE_PLUS)
    asides = ["entered"] * roll.entered + [
        f"d{die.sides} {die.face}" for die in (strike.draw, strike.stray_die) if die
    ]
    face = f"**{roll.natural}**" if strike.struck else str(roll.natural)
    face += plus + (f" ({', '.join(asides)})" if asides else "")
    if strike.verdict == "unknown":
        stray = (
            f"; {name(strike.friends[0])} {arithmetic.stray_acs(strike.strays_at)}"
            if strike.strays_at
            else ""
        )
        return f"{face} (hits {arithmetic.best_ac_words(roll)}{stray}; {damage})"
    if strike.strikes_a_friend and strike.struck:
        return f"{face} strikes {name(strike.struck)} {damage}"
    return f"{face} {damage}".rstrip()


def _leftovers(facts: Exchange) -> Iterable[str]:
    if facts.spare:
        yield f"{counted(facts.spare, facts.noun)} to spare, with no target left."
    if facts.unused:
        yield f"Entered but not used: {', '.join(map(str, facts.unused))}."
    if facts.recalled:
        target, *friends = facts.recalled
        yield f"Remembered: {names(friends)} in melee with {name(target)}."


@describe.register
def mass_fire(facts: MassFire) -> list[str]:
    hits = sum(flight.casualties for flight in facts.flights)
    flights = "; ".join(f"{f.firing} firing, d6 **{f.face}**: {f.casualties}" for f in facts.flights)
    count = f"{len(facts.shooters)} shooting count as {facts.strength}. " * (
        facts.strength != len(facts.shooters)
    )
    return [
        f"**{_attackers(facts.shooters)}: {counted(hits, 'hit')} on {names(facts.targets, most=3)}.**",
        _losses(facts.wounds),
        f"Chainmail mass fire{veil_for(facts.targets[0], 'ac', f', {facts.armor}')}: {flights}.",
        count + " ".join(arithmetic.harm_reasons(facts.wounds)),
    ]
