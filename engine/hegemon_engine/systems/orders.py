"""Each nation's orders are checked again, and what they do to its own affairs is done."""

from msgspec.structs import replace

from hegemon_engine.model.armies import Army
from hegemon_engine.rules.draft import replay
from hegemon_engine.rules.garrisons import postings_of
from hegemon_engine.rules.loyalty import allegiances
from hegemon_engine.rules.standing_orders import renew_orders
from hegemon_engine.rules.supply import upkeep_of
from hegemon_engine.systems.choices import note_choices
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.fog import view_from


def carry_out_orders(turn: Turn) -> None:
    """Every nation's view is taken before any is changed, so nobody's orders are judged by another's.

    They are judged by the relations that the player saw: a march against a new friend is halted at the border.
    """
    note_choices(turn)
    world, survey = turn.world, turn.opening_survey.carried_to(turn.world)
    views = [replace(view_from(survey, nation.id), relations=turn.opening.relations) for nation in world.players()]
    given, turn.orders = turn.orders, {}
    for opening in views:
        number = opening.nation.id
        draft, refusals = replay(opening, given.get(number, ()), dues_paid=True)
        view, given_up = renew_orders(draft.view)
        turn.orders[number] = draft.orders
        turn.events += draft.events
        for reason in [refusal.reason for refusal in refusals] + given_up:
            turn.fail(number, reason)
        # As the player was shown them, before standing orders were carried on.
        turn.postings |= (postings := postings_of(draft.view))
        turn.allegiances |= allegiances(draft.view, postings)
        turn.upkeep[number] = upkeep_of(draft.view)
        turn.commanded += [army for army in view.armies.values() if army.commander]
        turn.adopt(view)
    for city in world.cities.values():
        city.acted = ()
    for number, good, amount in turn.receipts:
        world.nations[number].stocks[good] += amount
    for number, tile, regiments in turn.contingents:
        overlord = world.nations[number]
        overlord.armies[overlord.next_army] = Army(overlord.next_army, number, tile, regiments)
        overlord.next_army += 1
