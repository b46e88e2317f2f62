"""Seven lessons, each judged from what the player knows and has ordered. Nothing is stored, and no turn is scripted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hegemon_bot.campaigns.orders.mail import Mail
from hegemon_bot.chat.council.steps import Step, go
from hegemon_bot.chat.markdown import escape
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.armies import AT_REST, Army, Task
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.deals import DealMade, Pledge
from hegemon_engine.model.events import Event
from hegemon_engine.model.loyalty import Bribe, CityWentOver, Propaganda
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.research import Research
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.rules.armies import army_name, can_attack, is_settler
from hegemon_engine.rules.courting import price_in
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.draft import Draft
from hegemon_engine.rules.production import own_queue
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.winning_cities import suits
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View


@dataclass(frozen=True, slots=True)
class Story:
    """The player's game so far."""

    draft: Draft
    events: Sequence[Event]
    orders: Sequence[Order]
    """Of every turn, this one included."""
    mail: Mail

    @property
    def view(self) -> View:
        return self.draft.view


class Chore(NamedTuple):
    """Something to do now. Every text here is Markdown."""

    text: str
    label: str
    step: Step


class Wait(NamedTuple):
    """The orders are given."""

    text: str
    fresh: bool
    """They were given in this turn."""


State: TypeAlias = Chore | Wait | None
"""With None it cannot be done as things stand."""


class Lesson(NamedTuple):
    title: str
    moral: str
    is_learnt: Callable[[Story], bool]
    state: Callable[[Story], State]


def _has_founded(story: Story) -> bool:
    return any(isinstance(each, CityFounded) and each.city in story.view.cities for each in story.events)


def _found(story: Story) -> State:
    view = story.view
    settlers = [army for army in view.armies.values() if is_settler(view.rules, army)]
    if sent := next((army for army in settlers if army.task is Task.FOUND), None):
        return Wait(
            f"{_called(view, sent)} is bound for its site. Orders are carried out when a turn ends.",
            _is_new(story, sent),
        )
    if not settlers:
        return _raise(story, "settler", "Only settlers can found a city, and you have none.")
    text = "Cities give you gold and science. Open your settlers and **choose a letter** on the map: A is best."
    if view.turn == 1:
        text = f"Welcome! Short lessons teach the game, and the green button always leads on. {text}"
    return Chore(text, "Open the settlers", go("army", settlers[0].id))


def _has_built(story: Story) -> bool:
    return any(isinstance(each, Buy) or (isinstance(each, Build) and each.items) for each in story.orders)


def _build(story: Story) -> State:
    city = _capital(story.view)
    name = escape(story.view.cities[city].name)
    text = f"Each city works through a queue, and its governor chooses until you do. **Add** anything to {name}'s."
    return Chore(text, "Open the queue", go("queue", city))


def _has_researched(story: Story) -> bool:
    return any(isinstance(each, Research) for each in story.orders)


def _research(_: Story) -> State:
    text = "Technologies open new troops, buildings and governments. Pick one under **Research next**."
    return Chore(text, "Open research", go("research"))


def _has_explored(story: Story) -> bool:
    """As far as a free city."""
    met = any(city.owner == FREE and city.seen for city in story.view.foreign_cities.values())
    return met or _has_courted(story) or _has_fought(story)


def _explore(story: Story) -> State:
    view = story.view
    if scout := next((army for army in view.armies.values() if army.task is Task.EXPLORE), None):
        return Wait(f"{_called(view, scout)} explores by itself, turn after turn.", _is_new(story, scout))
    if not (spare := [army for army in _soldiers(view) if army.task in AT_REST]):
        return _raise(story, "warrior", "You have no soldiers to spare for exploring.")
    scout = min(spare, key=lambda army: (_might(view, army), -army.id))
    text = f"There is a free city somewhere in the dark. Open {_called(view, scout)} and press **Explore** to find it."
    return Chore(text, f"Open {_called(view, scout)}", go("army", scout.id))


def _has_fought(story: Story) -> bool:
    battles = (each for each in story.events if isinstance(each, Battle))
    return any(side.nation == story.view.nation.id and side.fate == "won" for each in battles for side in each.sides)


def _fight(story: Story) -> State:
    """Against the raiders or, once they are gone, a free city. It leaves the scout to its own lesson."""
    view = story.view
    seen = {each.tile: each for each in view.foreign_armies if each.owner == FREE}
    lairs = [tile for tile in seen if tile not in view.foreign_cities]
    lairs += [tile for tile in _camps(view) if not view.visible[tile]]
    targets = lairs or [tile for tile, city in view.foreign_cities.items() if city.owner == FREE]
    if not targets:
        return None
    soldiers = [army for army in _soldiers(view) if army.task is not Task.EXPLORE or _has_explored(story)]
    tile, where = targets[0], view.grid.label(targets[0])
    if sent := next((army for army in soldiers if army.target == tile and army.task is not Task.EXPLORE), None):
        return Wait(f"{_called(view, sent)} marches on {where}, and fights when it gets there.", _is_new(story, sent))
    if not soldiers:
        return _raise(story, "warrior", "You have no soldiers to spare for a battle.")
    army = max(soldiers, key=lambda army: _might(view, army))
    if lairs and tile not in seen:
        text = f"Raiders are said to camp at {where}. Send {_called(view, army)}, your strongest, with **March here**."
        return Chore(text, "Find the raiders", go("aim", army.id, tile, 1))
    foe = f"Raiders camp at {where}" if lairs else f"{escape(view.foreign_cities[tile].name)} has a garrison"
    text = f"{foe}. See the odds of {_called(view, army)}, your strongest, and **{'Attack' if lairs else 'Assault'}**"
    weak = tile in seen and _might(view, army) < 2 * defence_rating(view.rules, seen[tile].regiments)
    text += " once they are good. To better them, raise more soldiers and merge them." if weak else "."
    return Chore(text, "See the odds", go("odds", army.id, tile))


def _has_dealt(story: Story) -> bool:
    return bool(story.mail.agreed) or any(isinstance(each, DealMade) for each in story.events)


def _deal(story: Story) -> State:
    view = story.view
    if (other := _neighbour(view)) is None:
        return None
    name = escape(nation_name(view, other))
    if refused := story.mail.declined.get(other):
        if refused.take == Pledge():
            return Wait(f"The {name} will hear no more in this turn.", fresh=False)
        text = (
            f"The {name} want better terms. Start with a gift: choose **Maps** under **You give** alone, and send it."
        )
        return Chore(text, "Make another offer", go("deal", other))
    if other in story.mail.received:
        text = f"The {name} have made you an offer. **Accept** it, or **Counter** with terms of your own."
        return Chore(text, "Read their offer", go("dealings", other))
    text = f"The {name} live over the sea. Choose **Maps** under both **You give** and **You get**, and send the offer."
    return Chore(text, "Draw up a deal", go("deal", other))


def _has_courted(story: Story) -> bool:
    return any(isinstance(each, CityWentOver) and each.taker == story.view.nation.id for each in story.events)


def _court(story: Story) -> State:
    view, law = story.view, story.view.rules.loyalty
    hopeful = [each for each in suits(view) if each.city.owner == FREE and (each.unaided or each.keen)]
    if not law or not hopeful:
        return None
    suit, given = hopeful[0], story.draft.orders
    name, tile, price = escape(suit.city.name), suit.city.tile, price_in(view, law, suit.city)
    paid = Bribe(tile) in given or Propaganda(tile) in given
    if suit.unaided:
        return Wait(f"You have done enough: {name} should be yours by turn {suit.unaided.turn + 1}.", paid)
    if view.nation.stocks[GOLD] < price and not paid:
        text = (
            f"A bribe in {name} costs {figure(price)} gold, which you lack. Raise the tax, or wait and spend nothing."
        )
        return Chore(text, "Open the rates", go("rates"))
    if Bribe(tile) in given or view.nation.stocks[GOLD] < price:
        return Wait(f"Your gold is at work in {name}. It can take one bribe a turn.", fresh=True)
    if any(isinstance(each, Bribe | Propaganda) and each.city == tile for each in story.orders):
        return Chore(f"{name} is not yet won. **Bribe** it again.", f"Court {suit.city.name}", go("suit", tile))
    text = f"A city joins the nation that it is most loyal to. **Bribe** {name}, and **Spread** propaganda there."
    return Chore(text, f"Court {suit.city.name}", go("suit", tile))


LESSONS = (
    Lesson("Found a city", "Settle early: good land does not stay free.", _has_founded, _found),
    Lesson("Build something", "A governor fills any queue that you leave empty.", _has_built, _build),
    Lesson("Choose research", "Aim at a far goal, and your scholars find the way.", _has_researched, _research),
    Lesson("Explore", "An order stands until it is done.", _has_explored, _explore),
    Lesson("Win a battle", "At twice the enemy's rating, a win is sure.", _has_fought, _fight),
    Lesson("Make a deal", "Once both sides accept, a deal is final.", _has_dealt, _deal),
    Lesson("Court a city", "Gold wins cities without costing lives.", _has_courted, _court),
)


class Progress(NamedTuple):
    learnt: list[Lesson]
    states: dict[Lesson, State]
    """Of the rest, in order."""

    @property
    def current(self) -> Lesson | None:
        """The first that has a chore or was only just ordered. Others go ahead while armies are on their way."""
        due = (each for each, state in self.states.items() if isinstance(state, Chore) or (state and state.fresh))
        return next(due, None) or next((each for each, state in self.states.items() if state), None)


def progress_of(story: Story) -> Progress:
    learnt, playing = [each for each in LESSONS if each.is_learnt(story)], story.view.cities and not story.view.victory
    return Progress(learnt, {each: each.state(story) if playing else None for each in LESSONS if each not in learnt})


def _raise(story: Story, troop: str, why: str) -> State:
    """For a player who has lost or spent what a lesson needs."""
    view, name = story.view, story.view.rules.troops[troop].name
    if city := next((each for each in view.cities.values() if troop in own_queue(view, each)), None):
        return Wait(f"{escape(city.name)} is raising a {name}.", fresh=False)
    capital = _capital(view)
    text = f"{why} Add a **{name}** to the queue of {escape(view.cities[capital].name)}."
    return Chore(text, "Open the queue", go("queue", capital))


def _is_new(story: Story, army: Army) -> bool:
    before = story.draft.opening.armies.get(army.id)
    return before is None or before.task is not army.task


def _capital(view: View) -> Tile:
    return max(view.cities, key=lambda tile: tile == view.nation.capital)


def _soldiers(view: View) -> list[Army]:
    return [army for army in view.armies.values() if can_attack(view.rules, army)]


def _might(view: View, army: Army) -> int:
    return attack_rating(view.rules, army.regiments)


def _called(view: View, army: Army) -> str:
    return army_name(view.rules, army)


def _camps(view: View) -> Iterator[Tile]:
    """Where the map puts its raiders, which is the scenario's own story and no secret."""
    tiles = (view.grid.find(army.at) for army in view.rules.maps[view.terms.map].armies if not army.owner)
    return (tile for tile in tiles if tile is not None)


def _neighbour(view: View) -> NationId | None:
    return next((each for each, known in view.standings.items() if each != view.nation.id and not known.fallen), None)
