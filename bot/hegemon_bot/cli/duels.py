"""A battle commanded by hand from the command line."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from hegemon_bot.cli.output import fail
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.lulls import Lull
from hegemon_engine.rules.duel import Line
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.saves.record import TurnRecord
from hegemon_renderer.words.lulls import lull_sections
from hegemon_renderer.words.spans import plain

_WORDS = {"all": Choice(first=""), "withdraw": Choice(withdraw=True)}
"""What a strike can be in rounds, besides a role."""


def command(game: SavedGame, strikes: Sequence[str]) -> TurnRecord | NeedsChoice:
    """Play on with these strikes. One that cannot be made fails the whole command. Only a player alone is asked."""
    players = game.world.standings.keys() - game.rivals.keys() - game.partners.keys()
    outcome = game.command() if len(players) == 1 else game.play()
    for typed in strikes:
        choice = _strike(typed) if game.rules.duel else _WORDS.get(word := typed.strip().lower(), Choice(first=word))
        if not isinstance(outcome, NeedsChoice):
            fail(f"No battle waits for the strike {typed}, so nothing was saved. Leave it out.")
        if outcome.lull and not outcome.allows(choice):
            fail(f"The strike {typed} cannot be made now, so nothing was saved. Choose {_offered(outcome.lull)}.")
        if not outcome.allows(choice):
            fail(f"The strike {typed} names a regiment that is not standing, so nothing was saved. Choose again.")
        game.choices += (choice,)
        outcome = game.command()
    return outcome


def _strike(typed: str) -> Choice:
    if not (numbers := re.fullmatch(r"\s*([0-9]{1,4})\s*:\s*([0-9]{1,4})\s*", typed)):
        fail(f"--strike cannot read {typed!r}. Write your regiment's number and its target's, as in 2:5.")
    return Choice(int(numbers[1]) - 1, int(numbers[2]) - 1)


def _offered(lull: Lull) -> str:
    return listing([aim.role or "all" for aim in lull.aims] + ["withdraw"] * lull.may_withdraw, "or")


def board(rules: Ruleset, need: NeedsChoice, strikes: int) -> str:
    """What came of the last so many strikes, and who is left on each side."""
    lines = [f"The battle for {need.city}" if need.city else "A battle in the field"]
    if need.lull:
        for heading, facts in lull_sections(need, need.lull):
            lines += [heading, *(f"- {plain(fact)}" for fact in facts)]
        stage = f"round {need.lull.round}" if need.lull.round else "the volley"
        return "\n".join([*lines, f"For {stage}, resolve again with --auto, or with --strike {_offered(need.lull)}."])
    for blow in need.blows[-2 * max(1, strikes) :]:
        whose, whom = ("Your", "their") if blow.attacking == need.attacking else ("Their", "your")
        lines.append(
            f"- {whose} regiment {blow.striker + 1} killed {blow.killed} of {whom} regiment {blow.target + 1}."
        )
    rows = [("Yours", "Theirs"), *zip_longest(_standing(rules, need.ours), _standing(rules, need.theirs), fillvalue="")]
    width = max(len(ours) for ours, _ in rows) + 4
    lines += [f"{ours:<{width}}{theirs}".rstrip() for ours, theirs in rows]
    return "\n".join([*lines, "Resolve again with --strike YOURS:THEIRS, or with --auto. Each strike is final."])


def _standing(rules: Ruleset, side: Line) -> list[str]:
    return [f"{at:>2}  {left:>3} {rules.troops[key].name}" for at, (key, left) in enumerate(side, start=1) if left]
