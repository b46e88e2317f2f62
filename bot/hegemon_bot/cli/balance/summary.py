"""What many games add up to. `Summary` is the document that `--json` prints."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, permutations
from statistics import fmean
from typing import NamedTuple, get_args

from msgspec import Struct

from hegemon_bot.cli.balance.estimates import Mean, Share, mean_of, share, share_of
from hegemon_bot.cli.balance.outcomes import Fault, Outcome, Seat
from hegemon_engine.model.base import NationId
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import Victory
from hegemon_engine.model.orders import Order
from hegemon_engine.ruleset.schema import Ruleset

_USUAL_VICTORIES = ("conquest", "space", "score")
_MOST_REASONS = 10


class Wins(Struct):
    won: Share
    """Of the games that it was in and somebody won."""
    fair: float
    """Its share of the seats in them."""


class Rival(Struct):
    placing: Mean
    middle: float
    """The mean of all places: a lower placing is in the top half."""
    score: Mean
    outscores: dict[str, Share]
    places_above: dict[str, Share]


class Era(Struct):
    leader_reached: Share
    """The leader is whoever has the highest score at the end."""
    leader_turn: Mean
    nations_by_turn: list[float]
    """The share of all nations that are in it. A game that has ended stays as it ended."""


class Lead(Struct):
    changes: Mean
    changes_after_third: Mean
    leader_at_third_wins: Share


class Tally(Struct):
    counts: dict[str, int]
    games: dict[str, Share]
    """Those with at least one."""
    never: list[str]


class Summary(Struct):
    ruleset: str
    setups: dict[str, int]
    """How many games were played with each set of options and figures."""
    games: int
    """Those that ended. One with a fault counts toward nothing else."""
    faults: list[Fault]
    victories: dict[str, Share]
    turns: Mean
    wins: dict[str, dict[str, Wins]]
    rivals: dict[str, Rival]
    eras: dict[str, Era]
    lead: Lead
    built: Tally
    orders: Tally
    events: Tally
    refused: Share
    failed_later: Share
    failures: dict[str, int]
    cpu_ms: Mean
    cpu_ms_by_turn: list[float]


class _Game(NamedTuple):
    seats: Mapping[NationId, Seat]
    victory: Victory
    last_turn: int

    def place(self, nation: NationId) -> float:
        """Those who tie share the mean of their places."""
        at = next(at for at, tied in enumerate(self.victory.placings) if nation in tied)
        return sum(map(len, self.victory.placings[:at])) + (len(self.victory.placings[at]) + 1) / 2

    def score(self, nation: NationId) -> float:
        return self.seats[nation].scores[-1]

    def played_by(self, kind: str) -> list[NationId]:
        return [number for number, seat in self.seats.items() if seat.rival == kind]

    def leaders(self) -> list[set[NationId]]:
        """After each turn."""
        turns = zip(*(seat.scores for seat in self.seats.values()), strict=True)
        return [{at for at, score in zip(self.seats, each, strict=True) if score == max(each)} for each in turns]


def summarize(outcomes: Sequence[Outcome], rules: Ruleset) -> Summary:
    ended = [each for each in outcomes if each.victory]
    games = [_Game(each.seats, each.victory, each.options.turns or 0) for each in ended if each.victory]
    kinds = dict.fromkeys((*_USUAL_VICTORIES, *sorted(game.victory.kind for game in games)))
    failures = _total(each.failures for each in ended)
    orders, refused = _total(each.orders for each in ended).total(), sum(each.refused for each in ended)
    longest = max((len(each.cpu_ms) for each in ended), default=0)
    return Summary(
        rules.name,
        Counter(f"{each.options.typed()} (figures {each.figures or 'unknown'})" for each in outcomes),
        len(games),
        [each.fault for each in outcomes if each.fault],
        {kind: share_of(game.victory.kind == kind for game in games) for kind in kinds},
        mean_of(len(each.cpu_ms) for each in ended),
        {
            "rival": _wins(games, lambda _, seat: seat.rival),
            "seat": _wins(games, lambda number, _: str(number)),
            "biome": _wins(games, lambda _, seat: seat.biome),
            "civilization": _wins(games, lambda _, seat: seat.civilization),
        },
        _rivals(games),
        {name: _era(games, at) for at, name in enumerate(rules.eras.values()) if games},
        _lead(games),
        _tally([each.built for each in ended], rules.items),
        _tally([each.orders for each in ended], (each.__struct_config__.tag for each in get_args(Order))),
        _tally([each.events for each in ended], (each.__struct_config__.tag for each in get_args(Event))),
        share(refused, orders),
        share(max(0, failures.total() - refused), orders),
        dict(failures.most_common(_MOST_REASONS)),
        mean_of(fmean(each.cpu_ms) for each in ended),
        [round(fmean(each.cpu_ms[at] for each in ended if at < len(each.cpu_ms)), 1) for at in range(longest)],
    )


def _total(tallies: Iterable[Mapping[str, int]]) -> Counter[str]:
    return sum(map(Counter, tallies), Counter[str]())


def _tally(tallies: Sequence[Mapping[str, int]], known: Iterable[str]) -> Tally:
    counts = dict(_total(tallies).most_common())
    games = {key: share_of(key in each for each in tallies) for key in counts}
    return Tally(counts, games, sorted(set(known) - counts.keys()))


def _wins(games: Sequence[_Game], group_of: Callable[[NationId, Seat], str]) -> dict[str, Wins]:
    """A shared victory is split among its winners."""
    trials = dict[str, list[tuple[float, float]]]()
    for seats, victory, _ in (game for game in games if game.victory.winners):
        groups = {number: group_of(number, seat) for number, seat in seats.items()}
        for name, count in Counter(filter(None, groups.values())).items():
            won = fmean(groups[winner] == name for winner in victory.winners)
            trials.setdefault(name, []).append((won, count / len(seats)))
    return {
        name: Wins(share_of(won for won, _ in trials[name]), round(fmean(fair for _, fair in trials[name]), 5))
        for name in sorted(trials, key=lambda name: name.zfill(3))
    }


def _rivals(games: Sequence[_Game]) -> dict[str, Rival]:
    rivals = {}
    for kind in sorted({seat.rival for game in games for seat in game.seats.values()}):
        own = [game for game in games if game.played_by(kind)]
        placing = mean_of(fmean(map(game.place, game.played_by(kind))) for game in own)
        score = mean_of(fmean(map(game.score, game.played_by(kind))) for game in own)
        rivals[kind] = Rival(placing, round(fmean((len(game.seats) + 1) / 2 for game in own), 2), score, {}, {})
    for kind, other in permutations(rivals, 2):
        if met := [game for game in games if game.played_by(kind) and game.played_by(other)]:
            pairs = [(game, [(a, b) for a in game.played_by(kind) for b in game.played_by(other)]) for game in met]
            rivals[kind].outscores[other] = share_of(
                fmean(game.score(a) > game.score(b) for a, b in each) for game, each in pairs
            )
            rivals[kind].places_above[other] = share_of(
                fmean(game.place(a) < game.place(b) for a, b in each) for game, each in pairs
            )
    return dict(sorted(rivals.items(), key=lambda each: each[1].placing.mean or 0))


def _era(games: Sequence[_Game], era: int) -> Era:
    leaders = [game.seats[max(game.seats, key=game.score)].eras for game in games]
    reached = [next((turn for turn, each in enumerate(eras, 1) if each >= era), None) for eras in leaders]
    everybody = [seat.eras for game in games for seat in game.seats.values()]
    turns = range(max(map(len, everybody)))
    return Era(
        share_of(turn is not None for turn in reached),
        mean_of(filter(None, reached)),
        [round(fmean(eras[min(at, len(eras) - 1)] == era for eras in everybody), 4) for at in turns],
    )


def _lead(games: Sequence[_Game]) -> Lead:
    """The lead changes when another nation has it alone. A tie at the third counts for each leader in part."""
    changes, late, held = [], [], []
    for game in games:
        leaders, third = game.leaders(), max(1, game.last_turn // 3)
        alone = [(turn, each) for turn, each in enumerate(leaders, 1) if len(each) == 1]
        turns = [turn for (_, was), (turn, now) in pairwise(alone) if was != now]
        changes.append(len(turns))
        late.append(sum(turn > third for turn in turns))
        held.append(fmean(each in game.victory.winners for each in leaders[min(third, len(leaders)) - 1]))
    return Lead(mean_of(changes), mean_of(late), share_of(held))
