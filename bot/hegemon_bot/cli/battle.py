"""`hegemon battle`: fight two imagined forces many times, and say why it goes as it does."""

from typing import Annotated, Any

import typer

from hegemon_bot.cli.output import fail, print_json, progress
from hegemon_bot.cli.ruleset_options import RULESET_HELP, rules_from
from hegemon_engine.core.numbers import UNIT, figure
from hegemon_engine.notation.forces import read_force, read_ground
from hegemon_engine.rules.battle import Side
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.what_if import MOST_TRIALS, Force, Trials, try_battle
from hegemon_engine.ruleset.schema import Ruleset

_MOST_STRIKES_SHOWN = 24


def battle(
    attacker: Annotated[str, typer.Option(help='Regiments parted by commas, as in "100 legion veteran".')],
    defender: Annotated[str, typer.Option(help='As in "100 phalanx fortified, 50 warrior".')],
    ruleset: Annotated[str, typer.Option(help=RULESET_HELP)] = "epochs",
    terrain: Annotated[str, typer.Option(help="Where the defenders stand; grassland unless told.")] = "",
    building: Annotated[
        list[str] | None, typer.Option(help="A building of the defenders' city, or a fortress. May be repeated.")
    ] = None,
    siege: Annotated[int, typer.Option(help="The turns for which that city has been besieged.")] = 0,
    trials: Annotated[int, typer.Option(help=f"How many times to fight it, at most {MOST_TRIALS:,}.")] = 1000,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Fight an imagined battle many times, and print the ratings, the odds and the strikes of the first trial."""
    rules = rules_from(ruleset)
    try:
        forces = _force(rules, "--attacker", attacker), _force(rules, "--defender", defender)
        ground = read_ground(rules, terrain, building or (), siege)
        tried = try_battle(rules, *forces, ground, trials, lambda each: progress(each, trials, "Fighting"))
    except RefusedError as error:
        fail(str(error).replace("/rules ", f"`hegemon rules show {ruleset}` "))
    if as_json:
        print_json(_document(tried))
    else:
        typer.echo("\n\n".join("\n".join(lines) for lines in _paragraphs(tried) if lines))


def _force(rules: Ruleset, option: str, text: str) -> Force:
    try:
        return read_force(rules, text)
    except RefusedError as error:
        fail(f"{option}: {error}")


def _number(amount: int) -> float:
    return amount / UNIT if amount % UNIT else amount // UNIT


def _document(tried: Trials) -> dict[str, Any]:
    sides = {"attacker": tried.attacker, "defender": tried.defender}
    return {
        **{f"{who}_rating": _number(side.rating) for who, side in sides.items()},
        "attacker_wins": tried.attacker_wins / tried.trials,
        "defender_wins": tried.defender_wins / tried.trials,
        "draws": tried.draws / tried.trials,
        "trials": tried.trials,
        "terrain": tried.terrain.name,
        **{
            f"{who}_lines": [{"label": label, "amount": _number(amount)} for label, amount in side.lines]
            for who, side in sides.items()
        },
        "counters": [dict(zip(("striker", "target", "percent"), each, strict=True)) for each in tried.counters],
        "luck": tried.luck,
        "strikes": [strike._asdict() for strike in tried.strikes],
        "notes": tried.notes,
    }


def _paragraphs(tried: Trials) -> list[list[str]]:
    shares = {"Attacker wins": tried.attacker_wins, "Defender wins": tried.defender_wins, "Draws": tried.draws}
    return [
        _rating("Attacker", tried.attacker),
        _rating(f"Defender, on {tried.terrain.name}", tried.defender),
        [f"{striker} strikes {target} at {tells}%." for striker, target, tells in tried.counters] + list(tried.notes),
        [
            f"In {tried.trials:,} trial{'s' if tried.trials > 1 else ''}",
            *(f"  {label:<30}{count / tried.trials:>12.1%}" for label, count in shares.items()),
        ],
        _first_trial(tried),
    ]


def _rating(title: str, side: Side) -> list[str]:
    lines = (f"  {label:<30}{figure(amount, signed=True):>12}" for label, amount in side.lines)
    return [f"{title:<32}{figure(side.rating):>12}", *lines]


def _first_trial(tried: Trials) -> list[str]:
    width = max((len(strike.stage) for strike in tried.strikes), default=0)
    lines = [
        f"  {stage:<{width}}  {side} kills {killed:,}" + (f", wounds {wounded:,}" if wounded else "")
        for side, stage, killed, wounded in tried.strikes
    ]
    if (more := len(lines) - _MOST_STRIKES_SHOWN) > 1:
        lines[_MOST_STRIKES_SHOWN // 2 : -_MOST_STRIKES_SHOWN // 2] = [f"  ({more:,} more strikes; --json lists all)"]
    luck = ", with luck of {:+}% against {:+}%".format(*tried.luck) if tried.luck else ""
    return [f"The first trial{luck}: {f'the {tried.winner} wins' if tried.winner else 'a draw'}", *lines]
