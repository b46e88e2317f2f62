"""A battle that the viewer fought, as two camps face to face."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.scene.look import Look
from hegemon_renderer.scene.map_pieces import powers_of
from hegemon_renderer.scene.model import BARBARIANS, Power
from hegemon_renderer.words.battles import battle_title
from hegemon_renderer.words.combatants import cause_of, fate_of, troop_lines
from hegemon_renderer.words.names import counted, fighters_name, points, troop_name

MOST_KINDS, _MOST_CAUSES = 3, 2


class Body(Struct, frozen=True):
    """Soldiers of one kind."""

    icon: str
    name: str
    count: int


class Camp(Struct, frozen=True):
    power: Power
    """Of its strongest nation, or the viewer's."""
    name: str
    part: str
    fate: str
    won: bool
    rating: int
    """0 where ratings decide nothing."""
    causes: tuple[str, ...]
    """What changed its rating most."""
    bodies: tuple[Body, ...]
    dead: int
    wounded: int

    @property
    def brought(self) -> int:
        return sum(body.count for body in self.bodies)


class Clash(Struct, frozen=True):
    title: str
    aside: str
    ours: Camp
    theirs: Camp
    alt: str


def clash_of(view: View, battle: Battle, turn: int, look: Look) -> Clash:
    """Of a battle that the viewer fought in. Interceptors stand with those whom they defend."""
    raid = battle.manner == "sortie"
    attackers = [side for side in battle.sides if (side is battle.sides[0] if raid else side.attacking)]
    if met := len(attackers) in (0, len(battle.sides)):
        attackers = _friends(view, battle.sides)
    defenders = [side for side in battle.sides if all(side is not each for each in attackers)]
    camps = [_camp(view, battle, attackers, "raiding" if raid else "attacking", look)]
    camps.append(_camp(view, battle, defenders, "attacking" if met else "defending", look))
    if all(side.nation != view.nation.id for side in attackers):
        camps.reverse()
    title = battle_title(view, battle)
    return Clash(title, f"turn {turn}", camps[0], camps[1], f"{title}. {' '.join(map(_told, camps))}")


def _friends(view: View, sides: Sequence[Combatant]) -> list[Combatant]:
    """Where armies met on the march nobody defended, so the viewer and its allies face the rest."""
    own = [side for side in sides if side.nation == view.nation.id]
    allied = [side for side in sides if side not in own and stance(view, side.nation) is Stance.ALLIANCE]
    return next(camp for camp in (own + allied, own, [sides[0]]) if 0 < len(camp) < len(sides))


def _camp(view: View, battle: Battle, sides: Sequence[Combatant], part: str, look: Look) -> Camp:
    chief = max(sides, key=lambda side: (side.nation == view.nation.id, side.rating))
    wild = chief.nation == FREE and view.rules.barbarians and (chief.attacking or not battle.city)
    name, allies = fighters_name(view, battle, chief), len({side.nation for side in sides}) - 1
    return Camp(
        power=BARBARIANS if wild else powers_of(view, look.colours)[chief.nation],
        name=name[:1].upper() + name[1:] if chief.nation == FREE else name,
        part=part + f" with {counted(allies, 'other')}" * bool(allies),
        fate=fate_of(battle, chief).removeprefix("were ").capitalize(),
        won=chief.fate == "won",
        rating=0 if battle.manner == "duel" else sum(side.rating for side in sides),
        causes=_causes(view.rules, chief, battle),
        bodies=_bodies(view.rules, sides),
        dead=sum(side.killed + side.militia_killed for side in sides),
        wounded=sum(side.wounded for side in sides),
    )


def _bodies(rules: Ruleset, sides: Iterable[Combatant]) -> tuple[Body, ...]:
    """The most numerous first. Past `MOST_KINDS`, the smallest are shown as one."""
    counts = Counter[tuple[str, str]]()
    for side in sides:
        for troop, count in side.troops:
            counts[rules.troops[troop].icon, troop_name(rules, troop, count)] += count
        counts["pitchfork", "Militia"] += side.militia
    bodies = [Body(*kind, count) for kind, count in counts.most_common() if count]
    if len(bodies) > MOST_KINDS:
        bodies[MOST_KINDS - 1 :] = [Body("account-group", "others", sum(b.count for b in bodies[MOST_KINDS - 1 :]))]
    return tuple(bodies)


def _causes(rules: Ruleset, side: Combatant, battle: Battle) -> tuple[str, ...]:
    if battle.manner == "duel":
        return ()
    troops = troop_lines(rules, side)
    lines = sorted((line for line in side.lines if line[0] not in troops), key=lambda line: -abs(line[1]))
    causes = [f"{cause_of(label)[0]} {cause_of(label)[1] or points(amount)}" for label, amount in lines]
    return (*causes, *[f"Luck {points(side.luck)}%"] * bool(side.luck and battle.rounds))[:_MOST_CAUSES]


def _told(camp: Camp) -> str:
    force = listing(f"{body.count:,} {body.name}" for body in camp.bodies) or "no troops"
    rating = f", rated {camp.rating:,}" * bool(camp.rating) + f" ({', '.join(camp.causes)})" * bool(camp.causes)
    return f"{camp.name}, {camp.part}: {force}{rating}. {camp.fate}: {camp.dead:,} lost, {camp.wounded:,} wounded."
