"""What runs in a worker to take a host's ruleset or map: read it, and try it out. Nothing is stored."""

from hegemon_engine.model.game import Entrant, Setup, SetupError
from hegemon_engine.ruleset.loading import Problem, RulesetError, refusal
from hegemon_engine.ruleset.map_files import with_map
from hegemon_engine.ruleset.parsing import UnreadableError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.games import seeded_game
from hegemon_renderer.png_maps import is_picture, signs_in


def with_map_file(rules: Ruleset, name: str, data: bytes) -> Ruleset:
    """The ruleset with the map in a text file or a PNG as its usual one. Raises `RulesetError`, with every problem."""
    if not is_picture(data):
        return with_map(rules, name, data)
    try:
        return with_map(rules, name, signs_in(data).encode())
    except UnreadableError as error:
        raise refusal(name, [Problem(name, "", str(error))]) from None
    except RulesetError as error:
        problems = [each._replace(key=each.key.replace("line", "row")) for each in error.problems]
        raise refusal(name, problems) from None


def rehearse(rules: Ruleset, name: str) -> None:
    """Raise `RulesetError` unless a world can be made for the fewest nations, and rivals can play a turn in it."""
    try:
        seeded_game(rules, Setup((Entrant(),) * rules.nation_counts[0]), seed=1).play()
    except SetupError as error:
        cause = f"{str(error).partition('. ')[0]}."
        mend = "Draw broader lands." if rules.map.usual else "See that the land gives what [map] asks of a start."
        raise refusal(name, [Problem(name, "", f"No game could be made with it. {cause} {mend}")]) from None
