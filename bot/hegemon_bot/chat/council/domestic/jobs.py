"""Who does what in a city: its governor's focus, and jobs set by hand."""

import re

from discord import ui

from hegemon_bot.chat.council.domestic import common
from hegemon_bot.chat.council.ordering import ordering
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, go, screen
from hegemon_bot.chat.forms import text_field
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, row
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.cities import City, Post, SetFocus, SetJobs
from hegemon_engine.notation.names import bare, echo
from hegemon_engine.rules.changes import RefusedError, entry, own_city
from hegemon_engine.rules.forecast import CityForecast
from hegemon_engine.rules.jobs import openings
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.cities import focus_summary, job_summary
from hegemon_renderer.words.city_figures import outputs

_AMOUNT = re.compile(r"(\d{1,9}|\d{1,3}(?:[, ]\d{3}){1,2}) ?([%％]?)")


@screen("jobs")
async def jobs(council: Council, tile: int) -> Page:
    _, local = await common.outlook_in(council, tile)
    view, town = council.view, local.facts.city
    held = [key for key, job in view.rules.jobs.items() if town.size >= job.least_size or _post(town, key)]
    idle = town.people - sum(local.output.jobs.values())
    lines = [_line(local, key) for key in held] + [f"Without work **{idle:,}**"] * (idle > 0)
    yields = (f"{common.icon(key)} {change(local.output.net[key].total)} {escape(key)}" for key in outputs(view))
    posts = (Entry(view.rules.jobs[key].name, _ask(tile, key), job_summary(view.rules, key)) for key in held)
    return council.page(
        f"## {escape(town.name)}: jobs\n-# Set any job by hand, and the governor places the rest by the city's focus.",
        "\n".join(lines),
        " · ".join(each.replace(" ", "\xa0") for each in yields),
        focus_menu(council, town),
        council.menu("Set a job by hand", posts),
        row(council.button("Leave all to governor", _release(tile)) if town.posts else None),
        back=go("city", tile),
    )


def posting(view: View, tile: Tile, job: str, typed: str) -> SetJobs:
    """Sets one job to a number or a share, or with nothing typed gives it back to the governor. The others stay."""
    posts = tuple(post for post in own_city(view, tile).posts if post.job != job)
    if not typed.strip() or bare(typed) in ("auto", "governor"):
        return SetJobs(tile, posts)
    if not (match := _AMOUNT.fullmatch(typed.strip())):
        raise RefusedError(f"{echo(typed)} is neither a number of people nor a share. Write 500, 20% or auto.")
    return SetJobs(tile, (*posts, Post(job, int(re.sub("[, ]", "", match[1])), share=bool(match[2]))))


def _post(town: City, job: str) -> str:
    """As it would be typed; empty if the governor fills the job."""
    return next((f"{post.amount:,}{'%' * post.share}" for post in town.posts if post.job == job), "")


def _line(local: CityForecast, key: str) -> str:
    facts, most = local.facts, openings(local.facts, key)
    note = f"at most {most:,}" if most else "no room"
    if post := _post(facts.city, key):
        note = f"📌 set to {post}"
    return f"{escape(facts.view.rules.jobs[key].name)} **{local.output.jobs[key]:,}** · {note}"


def focus_menu(council: Council, town: City) -> Part:
    view, rules = council.view, council.view.rules
    national = f"National focus ({rules.focuses[view.nation.policies.focus].name})"
    choices = {"": (national, "Follows the nation's policy")}
    choices |= {key: (f"{focus.name} focus", focus_summary(rules, key)) for key, focus in rules.focuses.items()}
    entries = [
        Entry(label, ordering(SetFocus(town.tile, key)), meaning, chosen=key == town.focus)
        for key, (label, meaning) in choices.items()
    ]
    return council.menu("Focus", entries)


@deed("job-ask")
async def _ask(council: Council, tile: int, job: str) -> ui.Modal:
    town, name = own_city(council.view, tile), entry(council.view.rules.jobs, job, "job").name
    hint = f"Such as 500 or 20%, of {town.people:,} people. Leave it empty for the governor to decide."
    field = text_field("Number or share", "amount", _post(town, job), hint=hint, longest=12, required=False)
    return council.form(f"{name} in {town.name}", _set(tile, job), field)


@deed("job-set")
async def _set(council: Council, tile: int, job: str) -> None:
    await council.give_from(lambda view: posting(view, tile, job, council.answers.text("amount")))


@deed("job-clear")
async def _release(council: Council, tile: int) -> None:
    await council.give(SetJobs(tile, ()))
