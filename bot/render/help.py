"""The text of `/help`."""

from rules.into_melee import INTO_MELEE

FIRST_SHOT = """\
**Your first shot**
`/fire target:orc allies:Kaytar` shoots at an orc that Kaytar is fighting. It needs no set-up.
`/character add name:Mira level:2 dex:14` gives you a sheet; then `/fire target:orc` is enough.
`/attack target:orc` is melee. **Again** repeats it, **Undo** takes it back, `/odds` weighs a shot first.
Referees: `/help topic:referee`. Each rule has a topic too."""

TOPICS = {
    "referee": """\
**Your first fight**
`/encounter start` makes you the referee and posts a live tracker.
`/spawn monster:orc count:6` brings foes; add `secret:True` for an ambush, `side:party` for hirelings.
`/check surprise`, then `/round` for initiative.
`/attack attacker:foes target:party` pairs the foes off and strikes.
After that a round is two taps: **Next round** and **Foes attack**.
`/effect add target:orc 1-3 name:asleep`, `/damage`, `/heal` and `/save` cover spells.
`/check morale` offers to rout them. `/status secret:True` shows you every number.
`/undo` takes back the table's last change. `/rules set` picks house rules.
`/encounter end` gives experience and clears the foes.""",
    "into-melee": "\n".join(
        [
            "**Firing into melee**",
            "A shot is into melee when the target is fighting friends of the shooter. The nearest is the first "
            "in `allies:`, else the one engaged longest. `allies:none` declares a clear shot.",
            "`/rules set into-melee:` chooses what happens:",
            *(f"**{rule.name}**: {rule.summary}" for rule in INTO_MELEE.values()),
        ]
    ),
    "missiles": """\
**Missiles**
Against normal types a hero (fighter 4+) shoots 4 times, a superhero (human fighter 8+) 8.
A normal type with a bow shoots twice with `stationary:True`, if not in melee. Anyone else shoots once.
Dexterity 13+ gives +1, 8 or less -1. Short range gives +2, medium +1; `range:70 ft` works out which.
A heavy crossbow shoots every other round, except for heroes. `shots:` overrides any count.
`/figure edit` with `arrows:` starts counting them, and refills them.""",
    "melee": """\
**Melee**
A figure of 2 or more hit dice is a fantastic type; the rest are normal types.
A fantastic type strikes a normal type once for each hit die, with its plus on the first roll. Any other pairing gets one blow.
Spare blows go on to other normal types. `/rules set many-attacks:` says which row they roll on.
`/attack` engages the two. `/engage` and `/disengage` do so without a blow.""",
    "volleys": """\
**Volleys**
`/volley shooters:hirelings target:orcs` takes the targets in turn, those in melee last.
Every two halflings shoot as three against normal types.
`table:chainmail` rolls one d6 for the lot instead: only at normal types, never into melee.""",
    "magic": """\
**Silver and magic**
`ammo:` and `material:` are normal, silver or magic. Wights, wraiths, lycanthropes and others shrug off some.
A magic bow or sword (`bow_plus`, `melee_plus`) adds to hit only. A magic arrow adds 1 to hit and to damage.
The effect `protection from normal missiles` stops a normal type's unenchanted missiles, strays too.
Under `/rules set magic-arrows:chainmail`, elves, heroes and magic-users hit normal types with no roll, and roll 2d6 to kill the fantastic.""",
    "rounds": """\
**Rounds and effects**
`/round` rolls a d6 a side, high first; ends timed effects; and heals trolls and vampires. `burned` stops a troll.
`/effect add` takes any name. `asleep`, `paralysed`, `fled`, `surrendered` and `away` put a figure out of the fight.
At 0 hp a figure is down until healed.
`/encounter end` gives 100 experience for each hit die defeated.""",
    "checks": """\
**Saves and checks**
`/save against:poison` rolls a d20. Dwarves and halflings save as four levels higher.
`/check surprise`: 1-2 on a d6 gives the other side the next round.
`/check morale` and `/check reaction`: 2d6, bad on 2-5, uncertain on 6-8, good on 9-12.
`/check turn target:skeletons`: a cleric turns or destroys 2d6 undead.""",
    "names": """\
**Naming figures**
Case and accents do not matter, and the beginning of a name will do. If it could be several, I ask.
Lists: `Kaytar, Mira and orc 2`. Groups: `orcs`, `orc 1-3`, `party`, `foes`, `hirelings`, `mine`.
With no referee, a new name becomes a sketch: it has no hp, and its damage is tallied.""",
    "dice": """\
**Dice**
`/roll dice:` takes `d20`, `2d6+1`, `3d6x10`, `d%`, `4d6k3`, `2d20kl1`, `1d6!`, or a book's `2-7`. Words after them are a label.
Rolled real dice? Put the d20s in `rolls:` and the damage in `damage:`.""",
    "undo": """\
**Undo and the log**
`/undo` takes back your latest change, in the open, unless something has since touched the same figures. The referee's takes back the table's.
It never gives back the referee's seat, or hides what was seen. `/log` has the whole encounter.""",
    "party": """\
**The party**
Each channel or thread has its own. A new thread copies its channel's, and offers to carry wounds back at the end.
`/character use` switches among your characters. `/figure show` and `/figure edit` read and change a sheet.
`/character export` gives a CSV file, and `/character import` reads one: a `name` column, and any of `class`, `level`, `race`, `ac`, `hp`, `dex`, `weapon`.""",
}
