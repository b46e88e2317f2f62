"""Which strike to suggest in a duel that is commanded by hand."""

from hegemon_engine.model.battle import NeedsChoice
from hegemon_engine.rules.duel import Line, kills
from hegemon_engine.ruleset.schema import Ruleset


def standing(line: Line) -> list[int]:
    return [at for at, (_, soldiers) in enumerate(line) if soldiers]


def ranked_strikes(rules: Ruleset, need: NeedsChoice) -> list[tuple[int, int]]:
    """Every striker with every target, the best first: the one that takes most from what the enemy can kill.

    The enemy strikes with any regiment alike, so a remnant left standing wastes its turns.
    """
    ours, theirs = standing(need.ours), standing(need.theirs)
    roles = [rules.troops[need.ours[at][0]].role for at in ours]
    rates = {at: sum(max(1, rules.troops[need.theirs[at][0]].kills.get(role, 0)) for role in roles) for at in theirs}
    threat = sum(need.theirs[at][1] * rate for at, rate in rates.items())

    def worth(strike: tuple[int, int]) -> tuple[int, int]:
        striker, target = strike
        killed = kills(rules, need.ours[striker], need.theirs[target])
        left = len(theirs) - (killed == need.theirs[target][1])
        return (threat - killed * rates[target]) // max(1, left), -killed

    return sorted(((striker, target) for striker in ours for target in theirs), key=worth)
