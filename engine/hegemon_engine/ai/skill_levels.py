"""What easy, normal and hard rivals do differently. All see the same and pay the same."""

from typing import NamedTuple

from hegemon_engine.model.game import Skill


class Talent(NamedTuple):
    attention: int
    """It looks over its cities' queues once in this many turns."""
    cities: int
    """The cities that a leader of middling temper aims for."""
    settlers: int
    """The most settlers that it has building or looking for a site at once, and free cities that it courts."""
    hoard: int
    """Where people grow slowly, the size at which a city sends a settler. A capital waits for 2 more."""
    workers: int
    """The most settlers that it keeps for improving land."""
    wonders: int
    """The most wonders that it builds at once."""
    margin: int
    """The percentage of a city's defence that it gathers before attacking."""
    odds: int
    """The least percent chance at which it gives battle."""
    fronts: int
    """The most cities that it attacks at once."""
    levy: int
    """The soldiers for each of its cities that a leader of middling temper puts in the field for a war."""
    haste: bool
    """Every city that can raises troops in every turn that they are wanted, with no escorts, or begins a wonder."""
    foresight: bool
    """It aims its research, spends spare gold, builds walls and relieves cities."""
    mastery: bool
    """It settles past what its government keeps content, takes land and free cities early, and taxes for a ship."""


TALENTS = {
    Skill.EASY: Talent(
        attention=3,
        cities=5,
        settlers=1,
        hoard=5,
        workers=0,
        wonders=1,
        margin=110,
        odds=45,
        fronts=1,
        levy=0,
        haste=False,
        foresight=False,
        mastery=False,
    ),
    Skill.NORMAL: Talent(
        attention=1,
        cities=7,
        settlers=2,
        hoard=4,
        workers=1,
        wonders=2,
        margin=150,
        odds=70,
        fronts=1,
        levy=30,
        haste=False,
        foresight=True,
        mastery=False,
    ),
    Skill.HARD: Talent(
        attention=1,
        cities=16,
        settlers=5,
        hoard=3,
        workers=6,
        wonders=8,
        margin=190,
        odds=85,
        fronts=4,
        levy=450,
        haste=True,
        foresight=True,
        mastery=True,
    ),
}

ADVICE = TALENTS[Skill.HARD]._replace(cities=11, settlers=4, wonders=4, margin=170, odds=80, levy=130, haste=False)
"""A nation that starts no war cannot guard as many cities as one that does, and needs a smaller army."""
