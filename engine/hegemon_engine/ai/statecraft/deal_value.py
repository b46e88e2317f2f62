"""How a deal stands in a leader's eyes.

Goods, technologies and cities are gone once given, so only their like pays for them. Maps, grants and promises of gold
can be worthless or taken back, and pay only for treaties and grants.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft import prices
from hegemon_engine.ai.statecraft.opinions import FAITHLESS, fears, is_hopeless, is_mate, regard, tied_to
from hegemon_engine.ai.statecraft.restraint import price_of_restraint
from hegemon_engine.ai.statecraft.treaties import treaty_price
from hegemon_engine.ai.war.objectives import TEMPTED, appetite
from hegemon_engine.core.dice import Dice
from hegemon_engine.core.numbers import UNIT, Milli, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Grant, Pledge
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.deals import term_of
from hegemon_engine.rules.diplomacy import granters, treaty_with
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View

TOO_DEAR = "We will not give what you ask for that."
"""Also said of what it lacks or has promised elsewhere, so that the words tell nothing of its store."""
_GRANTS = {Grant.MAPS: 20 * UNIT, Grant.EMBASSY: 20 * UNIT, Grant.PASSAGE: 40 * UNIT, Grant.SIGHT: 60 * UNIT}
_TEACHING = 60
"""The percentage of a technology's worth that it costs to teach it to another."""
_FEWEST_CITIES = 4
"""A nation with fewer parts with none."""
_OPENNESS = 35, 65
"""The least and the most of a stock, as percentages, that a leader may be willing to promise."""
_APPEASEMENT = 60
"""The percentage of that share of its gold that a frightened leader will pay."""


class Balance(NamedTuple):
    spare: Milli = 0
    """What the leader gains beyond what it asks. Below 0, what is lacking."""
    veto: str = ""
    """Why no price would do, in words that the other side may hear."""
    case: str = ""
    """Why it wants the treaty, for its own ears."""

    @property
    def is_good(self) -> bool:
        return not self.veto and self.spare >= 0


class Book:
    """What the nation's other offers and acceptances would take and bring, were they all struck."""

    def __init__(self, view: View, deals: Iterable[Deal]) -> None:
        self.out, self.coming = Counter[str](), Counter[str]()
        self.lessons, self.cedes, self.submits = 0, False, False
        self.instalments = sum(pact.gold for pact in view.pacts if pact.giver == view.nation.id)
        for deal in deals:
            self.out.update(dict(deal.give.goods))
            self.coming.update(dict(deal.take.goods))
            self.instalments += deal.give.gold_each_turn
            self.lessons += len(deal.take.technologies)
            self.cedes |= bool(deal.give.cities)
            self.submits |= bool(deal.give.submits)


def payments_of(view: View, deal: Deal) -> int:
    """Those that a promise of gold each turn comes to before the game ends."""
    return max(1, min(term_of(view.rules, deal), view.terms.last_turn - view.turn))


def _on_offer(view: View, good: str) -> Milli:
    """About half its stock. The share is its secret, or the largest deal that it would make would tell the stock."""
    low, high = _OPENNESS
    share = low + Dice(str(view.nation.caprice).encode(), 0).roll(high - low + 1, "openness", good)
    return percent(view.nation.stocks[good], share)


def appeasement(counsel: Counsel, other: NationId, book: Book) -> Milli:
    """What fear would make the leader pay: nothing to the faithless, and nothing while it is paying anybody."""
    view = counsel.view
    if book.instalments or view.standings[other].reputation <= FAITHLESS or not fears(view, counsel.temper, other):
        return 0
    return percent(max(0, _on_offer(view, GOLD) - book.out[GOLD]), _APPEASEMENT)


def weigh(counsel: Counsel, other: NationId, deal: Deal, book: Book, *, asked: bool = False) -> Balance:
    """`deal` is as the leader's own nation sees it, and has passed the rules. `asked` if the other side began it."""
    view, give, take = counsel.view, deal.give, deal.take
    if veto := _veto(counsel, other, deal, book):
        return Balance(veto=veto)
    price, case = treaty_price(counsel, other, deal.treaty) if deal.treaty else (0, "")
    if price is None:
        return Balance(veto="We will not be your allies." if deal.treaty is Stance.ALLIANCE else "This war goes on.")
    greed = 100 if is_mate(view, other) else max(105, 110 + counsel.temper.aggression // 10 - regard(view, other) // 2)
    solid = _gain(view, take, book) - percent(_loss(view, deal, book), greed) + _knowledge(counsel, deal, book, greed)
    favours = _favours(view, other, deal) - price - sum(_GRANTS[grant] for grant in give.grants)
    if take.submits:
        favours, case = max(0, favours), "They would be your subjects, and the quarrel would be over."
    if give.submits:
        case = "They could take your capital, and submitting saves what you have."
    if deal.treaty is Stance.PEACE and treaty_with(view, other) is Stance.WAR:
        solid += percent(appeasement(counsel, other, book), greed)
    elif (
        give.gold_each_turn
        and deal == Deal(give=Pledge(gold_each_turn=give.gold_each_turn))
        and (fright := appeasement(counsel, other, book))
    ):
        solid, case = solid + percent(fright, greed), "Their army could take a city, and war would cost you more."
    spare = solid + min(0, favours)
    if asked and (toll := price_of_restraint(counsel, other, deal)):
        spare = min(spare, solid + _trusted_gold(view, other, deal) - toll)
    return Balance(spare, case=case)


def _veto(counsel: Counsel, other: NationId, deal: Deal, book: Book) -> str:
    view, rules, give = counsel.view, counsel.view.rules, deal.give
    if give.cities and (
        book.cedes
        or len(give.cities) > 1
        or len(view.cities) < _FEWEST_CITIES
        or any(key in rules.wonders for key in view.cities[give.cities[0]].buildings)
    ):
        return TOO_DEAR
    owed = Counter(dict(give.goods)) + Counter({GOLD: give.gold_each_turn * payments_of(view, deal)})
    spoken_for = book.out + Counter({GOLD: book.instalments * payments_of(view, Deal())})
    if any(amount + spoken_for[good] > _on_offer(view, good) for good, amount in owed.items()):
        return TOO_DEAR
    if rules.deals and book.lessons + len(deal.take.technologies) > rules.deals.technologies:
        return TOO_DEAR
    # Any other words come after the stocks are checked, or they would tell what the nation can pay.
    if give.submits and (book.submits or not is_hopeless(view, other)):
        return "We will not kneel to you."
    if is_mate(view, other):
        return ""
    if rules.space and any(part.tech in give.technologies for part in rules.space.parts.values()):
        return TOO_DEAR
    if {Grant.PASSAGE, Grant.SIGHT}.intersection(give.grants) and treaty_with(view, other) is not Stance.ALLIANCE:
        hostile = tied_to(view, other, Stance.WAR) & tied_to(view, view.nation.id, Stance.ALLIANCE)
        if hostile or regard(view, other) < -10 or appetite(counsel, other) >= TEMPTED:
            return "We do not trust you enough to open our land to you."
    return ""


def _gain(view: View, take: Pledge, book: Book) -> Milli:
    stocks = view.nation.stocks
    goods = sum(prices.gain_from(view, good, stocks[good] + book.coming[good], amount) for good, amount in take.goods)
    return goods + sum(prices.city_gain(view, tile) for tile in take.cities)


def _loss(view: View, deal: Deal, book: Book) -> Milli:
    stocks, give = view.nation.stocks, deal.give
    goods = sum(prices.loss_from(view, good, stocks[good] - book.out[good], amount) for good, amount in give.goods)
    return (
        goods
        + give.gold_each_turn * payments_of(view, deal)
        + sum(prices.city_loss(view.cities[each]) for each in give.cities)
    )


def _knowledge(counsel: Counsel, deal: Deal, book: Book, greed: int) -> Milli:
    """It pays for one deal's lessons at a time, and in goods at half their worth, so that no broker profits."""
    view = counsel.view
    learnt = 0 if book.lessons else sum(prices.technology_gain(view, key) for key in deal.take.technologies)
    taught = percent(len(deal.give.technologies) * prices.lesson_worth(view), _TEACHING * greed // 100)
    net = percent(learnt, 85 + counsel.temper.learning // 3) - taught
    return net // 2 if net > 0 else net


def _trusted_gold(view: View, other: NationId, deal: Deal) -> Milli:
    """What they promise turn by turn, if they are of good name and owe nothing yet."""
    sound = view.standings[other].reputation >= 0 and not any(pact.gold for pact in view.pacts if pact.giver == other)
    return deal.take.gold_each_turn * payments_of(view, deal) * sound


def _favours(view: View, other: NationId, deal: Deal) -> Milli:
    """Promised gold counts for half, up to what they may have."""
    fresh = (grant for grant in deal.take.grants if other not in granters(view.pacts, grant, view.nation.id))
    promised, dossier = _trusted_gold(view, other, deal), view.dossiers.get(other)
    credit = min(promised, dossier.stocks[GOLD] if dossier else max(_GRANTS.values()) * 2) // 2
    return credit + sum(_GRANTS[grant] for grant in fresh)
