"""Starts a solo game by the files on a player's shelf."""

from collections.abc import Mapping
from typing import Any

from discord import ui

from hegemon_bot.campaigns.lobby.option_changes import may_play
from hegemon_bot.campaigns.lobby.options import Options, base_of, is_played_alone
from hegemon_bot.campaigns.modding.custom_content import pieces_in
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.council.presses import take
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME
from hegemon_bot.chat.errors import REFUSALS
from hegemon_bot.chat.forms import Answers, choice_field, entered_in, form, refused_form, text_field
from hegemon_bot.chat.hosting.lobby_card import BY_LOT, newest_first
from hegemon_bot.chat.hosting.set_up import DIFFICULTIES, number_of
from hegemon_bot.chat.modding.pages import PLAY
from hegemon_bot.chat.pages import MOST_OPTIONS, option
from hegemon_bot.chat.replies import acknowledge, ask, show
from hegemon_bot.chat.routes import Route
from hegemon_engine.model.game import Entrant, Setup, Skill
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.game import settled

BEGIN = Route[()]("shelf-begin")


@PLAY.handler
async def _ask(interaction: Interaction, attempt: int) -> None:
    rules = await _rules(interaction)
    counts, setup = rules.nation_counts, settled(rules, Setup(()))
    drawn, alone = rules.maps.get(setup.map), is_played_alone(rules)
    usual = counts[-1] if drawn and drawn.starts else min(counts, key=lambda count: abs(count - Options().nations))
    said = {"nations": str(usual), "turns": str(setup.last_turn), "skill": Skill.NORMAL}
    said |= entered_in(attempt, interaction)

    def one_of(label: str, name: str, choices: Mapping[str, str]) -> ui.Item[Any] | None:
        present = said[name] if said.get(name) in choices else BY_LOT
        listed = [option(text, key, default=key == present) for key, text in {BY_LOT: "Any", **choices}.items()]
        return choice_field(label, name, listed[:MOST_OPTIONS]) if choices else None

    peoples = {key: each.name for key, each in newest_first(rules).items() if may_play(rules, key, [])}
    starts = {key: city.name or city.at for key, city in drawn.starts.items()} if drawn else {}
    levels = [option(each.title(), each, about, default=each == said["skill"]) for each, about in DIFFICULTIES.items()]
    room = f"Yours included: from {counts[0]} to {counts[-1]}."
    fields = (
        one_of("Start in", "city", starts),
        None if alone else one_of("Civilization", "civilization", peoples),
        text_field("Nations", "nations", said["nations"], hint=room, longest=3) if counts[1:] else None,
        text_field("Turns", "turns", said["turns"], longest=4),
        None if alone else choice_field("Difficulty", "skill", levels),
    )
    await ask(interaction, form("Play solo", BEGIN.id(), *filter(None, fields)))


@BEGIN.handler
async def _begin(interaction: Interaction) -> None:
    campaigns, answers, rules = interaction.client.campaigns, Answers(interaction), await _rules(interaction)
    await acknowledge(interaction)
    civilization, city = (answers.text(name).removeprefix(BY_LOT) for name in ("civilization", "city"))
    try:
        options = Options(
            name=next((piece.title for piece in pieces_in(rules)), ""),
            ruleset=base_of(rules),
            nations=number_of(answers.text("nations") or str(rules.nation_counts[0]), "nations"),
            turns=number_of(answers.text("turns"), "turns"),
            skill=Skill(answers.text("skill") or Skill.NORMAL),
        )
        entrant = Entrant(civilization, city=city)
        game = await campaigns.lobby.start_solo(person(interaction), options, entrant, rules=rules)
    except REFUSALS as error:
        await show(interaction, refused_form(answers, error, PLAY.id(interaction.id)))
    else:
        await take(Council(interaction, await campaigns.desk.sit(game.id, interaction.user.id)), HOME)


async def _rules(interaction: Interaction) -> Ruleset:
    campaigns = interaction.client.campaigns
    campaigns.file_checker.require_allowed()
    return (await campaigns.solo_uploads.stock(interaction.user.id)).rules
