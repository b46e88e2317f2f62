"""The nation's page: its numbers, its wonders, its spaceship, and starting over."""

from discord import ButtonStyle

from hegemon_bot.chat.council.domestic import common, government
from hegemon_bot.chat.council.military import defence
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, row
from hegemon_engine.model.nations import Launch
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.forecast import Forecast
from hegemon_engine.rules.nations import missing_parts
from hegemon_engine.rules.reputation import reputation_of
from hegemon_engine.rules.score import era_of
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.view import View
from hegemon_renderer.words import nation as words
from hegemon_renderer.words.breakdowns import Figure, summed
from hegemon_renderer.words.cities import purpose
from hegemon_renderer.words.government import rule
from hegemon_renderer.words.incidents import fortune_lines
from hegemon_renderer.words.names import counted, split_of
from hegemon_renderer.words.standings import reputation_text

_WONDERS_ON_A_LEAF = 8


@screen("nation")
async def nation(council: Council) -> Page:
    view = council.view
    if not view.cities:
        return _fallen(council)
    outlook = await common.outlook_of(council)
    figures = _figures(view, outlook)
    doors = (
        ("Rates", "⚖️", government.rates(), view.rules.trades),
        ("Government", "👑", government.government(), government.open_to(council.draft.opening)),
        ("Policies", "📜", government.policies(), not view.rules.actions),
        ("Military", "⚔️", defence.military(), True),
        ("Captives", "⛓️", defence.captives(), view.held or council.draft.opening.nation.captives),
        ("Wonders", "🗿", _wonders(), words.wonder_lines(view)),
        ("Spaceship", "🚀", _spaceship(), words.in_space_race(view)),
    )
    return council.page(
        _heading(view),
        common.warning_lines(alerts(view, outlook)),
        common.figure_lines(figures.values()),
        divider(),
        _affairs(view),
        fit_lines((f"🎭 {markdown(line)}" for line in fortune_lines(view)), 700),
        "\n".join(
            f"-# {line}" for line in (escape(words.season(view, outlook)), markdown(words.homeland(view))) if line
        ),
        common.figure_menu(council, figures.values(), why),
        *common.rows(council.button(label, step, emoji=emoji) for label, emoji, step, matters in doors if matters),
    )


@screen("nation-why")
async def why(council: Council, key: str) -> Page:
    view = council.view
    figures = _figures(view, await common.outlook_of(council))
    return common.breakdown_page(council, view.standings[view.nation.id].name, figures, key, why, nation())


@screen("wonders")
async def _wonders(council: Council) -> Page:
    head = (
        "## Wonders\n-# The world has one of each. Rivals' queues are secret, and whoever loses a race keeps the work."
    )
    view = council.view
    shown, leaves = council.paged(list(words.wonder_lines(view).items()), _WONDERS_ON_A_LEAF)
    lines = (f"{markdown(line)}\n-# {escape(purpose(view, key))}" for key, line in shown)
    rules = council.button("Rules", go("rules", "wonder"), emoji="📖")
    return council.page(head, fit_lines(lines, 3000), leaves, back=nation(), beside=[rules])


@screen("spaceship")
async def _spaceship(council: Council) -> Page:
    view = council.view
    if not (space := view.rules.space):
        raise RefusedError(f"{view.rules.name} has no space race.")
    terms = f"It flies for {counted(space.flight, 'turn')} and wins the game, unless your capital falls first."
    if Launch() in council.draft.orders:
        state, act = "🚀 It leaves at the deadline.", council.button("Undo launch", undoing(Launch()))
    elif view.nation.launched:
        state, act = f"🚀 It arrives at the end of turn {view.nation.launched + space.flight}.", None
    else:
        late = view.turn + space.flight > view.terms.last_turn
        state = "⚠️ Launched now, it would arrive after the game ends." if late else "Everybody learns of a launch."
        act = council.button("Launch", ordering(Launch()), ButtonStyle.success, disabled=bool(missing_parts(view)))
    return council.page(
        f"## Spaceship\n-# {terms}",
        "\n".join(map(markdown, words.part_lines(view, space))),
        state,
        fit_lines((f"⚠️ {markdown(line)}" for line in words.rival_ships(view)), 1000),
        row(act),
        back=nation(),
    )


def _figures(view: View, outlook: Forecast) -> dict[str, Figure]:
    """Where cities are not governed, their people are neither gained nor spent, and go unmentioned."""
    figures = words.nation_figures(view, outlook)
    if view.rules.actions:
        figures.pop("people", None)
    return figures | ({"reputation": _reputation(view)} if view.rules.reputation else {})


def _reputation(view: View) -> Figure:
    law, published = view.rules.loyalty, view.standings[view.nation.id].reputation
    meaning = "Everybody knows it, as it stood at the last deadline. Keeping your word raises it; treachery lowers it."
    meaning += f" Every city adds {law.reputation}% of it to its loyalty toward you." if law else ""
    sums = (summed("As it stands now", reputation_of(view.rules, view.nation), whole=True, signed=True),)
    return Figure("reputation", "Reputation", reputation_text(published), sums, meaning, "concept:reputation")


def _heading(view: View) -> str:
    facts = [counted(len(view.cities), "city", "cities")]
    if era := era_of(view.rules, view.nation):
        facts.append(f"{view.rules.eras[era]} era")
    return f"## {escape(view.standings[view.nation.id].name)}\n-# {escape(' · '.join(facts))}"


def _affairs(view: View) -> str:
    rules, own = view.rules, view.nation
    lines = [f"👑 {markdown(rule(view))}"] if own.government else []
    if rules.trades:
        lines.append(f"⚖️ {split_of(own.rates)}" + ", set by the steward" * (own.policies.steward == "on"))
    if not rules.actions:
        lines.append(f"📜 {escape(rules.focuses[own.policies.focus].name)} focus")
    return "\n".join(lines)


def _fallen(council: Council) -> Page:
    head = "## Your nation has fallen"
    if StartOver() in council.draft.orders:
        undo = council.button("Undo", undoing(StartOver()))
        return council.page(head, "At the deadline your people start over, if any land is free.", row(undo))
    return council.page(
        head,
        "You may start over on free land with a new capital, keeping what you know.",
        row(council.button("Start over", ordering(StartOver()), ButtonStyle.primary)),
    )
