"""A drawn game for the tests of courting."""

from hegemon_engine.core.numbers import UNIT
from tests.support.scenario import scenario

MARCHES = """
   a b c d e f g h i j k
1  . f h . . . f h . . .
2   . R , . . T , . . S .
3  f . . A . f . . . . .
4   . . . . . . . . . . .
5  . O . . . . U . . . B
6   . . f . h . . . f . .
"""


def marches(*, ostia="", tyre="", gold=500, **options):
    """Rome at B2 and Ostia at B5, with an army at D3; free Tyre at F2, Sidon at J2 and Utica at G5; blue at K5."""
    game = scenario(
        MARCHES,
        R="red: city 3000 name=Rome",
        O=f"red: city 2000 name=Ostia house=Varro/temple/red/50 house=Cato/peace/red/30 {ostia}",
        A="red: 200 warrior",
        T=f"free: city 2000 name=Tyre house=Barca/peace house=Mago/market {tyre} + 100 warrior",
        S="free: city 5000 name=Sidon + 200 warrior",
        U="free: city 1000 name=Utica + 50 warrior",
        B="blue: city 3000 name=Athens",
        **options,
    )
    game.nation("red").stocks["gold"] = gold * UNIT
    return game
