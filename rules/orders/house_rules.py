from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import AfterValidator

from rules.into_melee import INTO_MELEE
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.table import HouseRules
from rules.terms import Hide, MagicArrows, ManyAttacks
from rules.text import bare, keyword

_RULE_NAMES = {bare(name): name for name in INTO_MELEE}
IntoMeleeRule = Annotated[str, AfterValidator(lambda name: keyword(name, _RULE_NAMES, "a rule"))]


@dataclass(frozen=True, slots=True)
class RulesInForce:
    house_rules: HouseRules
    just_set: tuple[str, ...] = ()


class ShowRules(Order):
    nature = "look"

    def resolve(self, scene: Scene) -> RulesInForce:
        return RulesInForce(scene.house_rules)


class SetRules(Order):
    into_melee: IntoMeleeRule | None = None
    many_attacks: ManyAttacks | None = None
    magic_arrows: MagicArrows | None = None
    hide: Hide | None = None

    def resolve(self, scene: Scene) -> RulesInForce:
        scene.may.to_run("set the house rules")
        if not (settings := self.model_dump(exclude={"picks"}, exclude_none=True)):
            raise Refusal("Say which rule to set, such as into-melee:. /rules show lists them.")
        scene.house_rules = replace(scene.house_rules, **settings)
        return RulesInForce(scene.house_rules, tuple(settings))
