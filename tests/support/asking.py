"""What a player in a drawn game is told on giving orders. The last of the orders is the one asked about."""

from hegemon_engine.model.base import Refusal
from hegemon_engine.rules.draft import check, draft_of


def answer(game, *orders, colour="red"):
    draft = draft_of(game.view(colour), orders[:-1])
    assert draft.orders == orders[:-1], "an earlier order was refused"
    outcome = check(draft, orders[-1])
    return outcome if isinstance(outcome, Refusal) else outcome[0]


def previewed(game, *orders, colour="red"):
    preview = answer(game, *orders, colour=colour)
    assert not isinstance(preview, Refusal), preview
    return preview


def refused(game, *orders, colour="red"):
    refusal = answer(game, *orders, colour=colour)
    assert isinstance(refusal, Refusal), refusal
    return refusal.reason
