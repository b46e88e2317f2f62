"""What a nation owes as a turn opens. It is paid before anything else, so a draft begins without it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.numbers import Milli, percent
from hegemon_engine.model.deals import Pact, Paid
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.changes import Change
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


class Dues(NamedTuple):
    payments: list[Paid]
    defaults: list[Pact]
    """If the treasury cannot meet all that was promised each turn, none of it is paid."""

    @property
    def cost(self) -> dict[str, Milli]:
        cost: dict[str, Milli] = {}
        for good, amount in (each for payment in self.payments for each in payment.goods):
            cost[good] = cost.get(good, 0) + amount
        return cost


def dues_of(rules: Ruleset, nation: Nation, pacts: Iterable[Pact]) -> Dues:
    dues, yoke = Dues([], []), nation.subjection
    if rules.subjects and yoke and yoke.bond is Bond.TRIBUTE and not yoke.rebelled:
        shares = ((good, percent(held, rules.subjects.tribute)) for good, held in nation.stocks.items())
        if goods := tuple((good, amount) for good, amount in shares if amount > 0):
            dues.payments.append(Paid(nation.id, yoke.overlord, goods, True, to=(nation.id, yoke.overlord)))
    owed = [pact for pact in pacts if pact.giver == nation.id and pact.gold]
    if sum(pact.gold for pact in owed) > nation.stocks.get(GOLD, 0) - dues.cost.get(GOLD, 0):
        dues.defaults.extend(owed)
    else:
        dues.payments.extend(
            Paid(nation.id, pact.receiver, ((GOLD, pact.gold),), to=(nation.id, pact.receiver)) for pact in owed
        )
    return dues


def decreed_goods(rules: Ruleset, nation: Nation) -> dict[str, Milli]:
    """What a decree takes at this deadline from a vassal that has paid its other dues."""
    if not rules.subjects or not (decree := nation.decree) or decree.duty != "goods":
        return {}
    amount = min(decree.amount, percent(nation.stocks[decree.good], rules.subjects.most_goods))
    return {decree.good: amount} if amount > 0 else {}


def after_dues(view: View) -> View:
    dues = dues_of(view.rules, view.nation, view.pacts)
    if dues.payments or dues.defaults:
        view = replace(Change(cost=dues.cost).applied_to(view), defaults=tuple(dues.defaults))
    cost = decreed_goods(view.rules, view.nation)
    return Change(cost=cost).applied_to(view) if cost else view
