"""One side of a battle in words: who it was, what it brought and what became of it."""

import re
from collections import Counter
from collections.abc import Sequence

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.names import fighters, fighters_name, soldiers
from hegemon_renderer.words.spans import Text, sentence, series, strong, text

_RATE = re.compile(r" ([+×−-][0-9.]+%?)$")
_FATES = {
    "won": "held the field",
    "stood": "stood firm",
    "retreated": "retreated",
    "surrendered": "surrendered",
    "destroyed": "were wiped out",
}


def who(view: View, battle: Battle, camp: Sequence[Combatant]) -> Text:
    """As in "you and the Zulus"."""
    others = [side for side in camp if side.nation != view.nation.id]
    return series([text("you")] * (len(others) < len(camp)) + fighters(view, battle, others))


def nation_of(view: View, battle: Battle, side: Combatant) -> str:
    return "you" if side.nation == view.nation.id else fighters_name(view, battle, side)


def side_heading(view: View, battle: Battle, side: Combatant) -> str:
    """As in "The Greeks, defending"."""
    part = "attacking" if side.attacking else "defending"
    if battle.manner == "sortie":
        part = "raiding" if side is battle.sides[0] else "intercepting" if side.attacking else "under attack"
    return f"{'You' if side.nation == view.nation.id else f'The {nation_of(view, battle, side)}'}, {part}"


def force_of(rules: Ruleset, side: Combatant, most: int) -> str:
    """As in "200 Legion, 100 Ram and 240 militia". Past the `most` kinds, the smallest are told as one."""
    brought = Counter[str]()
    for troop, count in side.troops:
        brought[troop] += count
    lumped = {troop for troop in brought if side.companies and rules.troops[troop].company}
    kinds = [(soldiers(rules, troop, count), count) for troop, count in brought.items() if troop not in lumped]
    kinds += [(f"{count:,} {name}", count) for name, count in side.companies]
    kinds.sort(key=lambda kind: -kind[1])
    named = kinds if len(kinds) <= most else kinds[: most - 1]
    others = {"others": sum(count for _, count in kinds[len(named) :]), "militia": side.militia}
    parts = [words for words, _ in named]
    return listing(parts + [f"{count:,} {what}" for what, count in others.items() if count]) or "defenders"


def fate_of(battle: Battle, side: Combatant) -> str:
    """What follows its name: "held the field"."""
    if side.fate == "stood" and side.attacking:
        return "flew home" if battle.manner == "sortie" else "broke off"
    return "were overcome" if side.fate == "surrendered" and not side.troops else _FATES[side.fate]


def losses_of(side: Combatant) -> str:
    """Empty if it had none."""
    tolls = {"lost": side.killed, "wounded": side.wounded, "militia dead": side.militia_killed}
    return listing(f"{count:,} {what}" for what, count in tolls.items() if count)


def toll_of(side: Combatant) -> int:
    """All that the battle cost it for good."""
    return side.killed + side.militia_killed + side.abandoned


def abandonment(view: View, battle: Battle) -> Text:
    """The loss that a card leaves out, as it counts only those who fought. Empty if there was none."""
    losers = [side for side in battle.sides if side.abandoned]
    tolls = series(text(who(view, battle, [side]), f" also lost {side.abandoned:,}") for side in losers)
    return sentence(tolls, " who lay wounded from earlier battles") if losers else text()


def aftermath_of(side: Combatant) -> list[str]:
    """What else the battle did to it, each as a sentence without its stop."""
    told = {"became veterans": side.promoted, "wounded in earlier battles were lost too": side.abandoned}
    return [f"{count:,} {what}" for what, count in told.items() if count]


def fate_line(battle: Battle, side: Combatant) -> Text:
    return text(strong(fate_of(battle, side).removeprefix("were ").capitalize()), f": {losses_of(side) or 'no losses'}")


def troop_lines(rules: Ruleset, side: Combatant) -> dict[str, int]:
    """The lines of a rating that are its troops' plain worth. A company's is named for its weapon too."""
    troops = [rules.troops[key] for key, _ in side.troops]
    names = {"Militia", *(troop.name for troop in troops)}
    names |= {f"{weapon.name} {troop.name}" for troop in troops if troop.company for weapon in rules.weapons.values()}
    return {label: amount for label, amount in side.lines if label in names}


def cause_of(label: str) -> tuple[str, str]:
    """A line of a rating as its cause and any rate: "Hills" and "+100%"."""
    cause, *rate = _RATE.split(label)
    return cause, "".join(rate).replace("-", "−")
