"""Standing orders that need a word from the rules each turn."""

from hegemon_engine.model.armies import March, Patrol, Task
from tests.support.peace import by_hand


def test_a_patrol_turns_round_before_a_stranger_who_stands_on_its_end():
    game = by_hand("1 A . . . . . B", A="red: 100 warrior", B="blue: 100 warrior")
    game.play(red=[Patrol(1, game.at("F1"))], blue=[March(1, game.at("F1"))])
    places = []
    for _ in range(3):
        game.play()
        places.append(game.where("red"))
    assert (places, game.army("red").task) == (["E1", "B1", "A1"], Task.PATROL)
