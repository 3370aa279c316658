from collections.abc import Iterable

from discord import Interaction, app_commands

from bot.render.help import FIRST_SHOT, TOPICS
from bot.render.message import Reply
from cogs.base import TableCog
from cogs.options import described
from rules.books.terms import Hide, MagicArrows, ManyAttacks
from rules.combat.into_melee import INTO_MELEE
from rules.orders.table import SetRules, ShowRules, ShowStatus


def _choices(words: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=word, value=word) for word in words]


class Table(TableCog):
    rules = app_commands.Group(name="rules", description="This channel's house rules.")

    @app_commands.command()
    @described(picture="Draw the melees", secret="Show it only to you; the referee sees every number")
    async def status(self, interaction: Interaction, picture: bool | None, secret: bool | None) -> None:
        """Who stands, who is fighting whom, and who has yet to act."""
        await self.play(interaction, ShowStatus)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your latest change, in the open."""
        await self.dispatcher.undo(interaction)

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Get the encounter's record as a file."""
        await self.dispatcher.show_log(interaction)

    @rules.command()
    async def show(self, interaction: Interaction) -> None:
        """List the house rules in force."""
        await self.play(interaction, ShowRules)

    @rules.command()
    @app_commands.rename(into_melee="into-melee", many_attacks="many-attacks", magic_arrows="magic-arrows")
    @app_commands.choices(into_melee=_choices(INTO_MELEE))
    @described(
        into_melee="What happens to a shot into melee; /help explains each",
        many_attacks="Which row several attacks on normal types roll on",
        magic_arrows="+1 arrows, or Chainmail's deadlier ones",
        hide="What players do not see about foes",
    )
    async def set(
        self,
        interaction: Interaction,
        into_melee: str | None,
        many_attacks: ManyAttacks | None,
        magic_arrows: MagicArrows | None,
        hide: Hide | None,
    ) -> None:
        """Change house rules."""
        await self.play(interaction, SetRules)

    @app_commands.command()
    @app_commands.choices(topic=_choices(TOPICS))
    @described(topic="A rule, or referee for running a fight")
    async def help(self, interaction: Interaction, topic: str | None) -> None:
        """How to take a first shot, run a fight, or use a rule."""
        await self.dispatcher.send(interaction, Reply(TOPICS[topic] if topic else FIRST_SHOT, private=True))
