"""The games that the monkey is let loose in, and who is there."""

from msgspec.structs import replace

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.chat.routes import WATCH
from hegemon_engine.saves.encoding import pack
from tests.support.games import opening
from tests.support.table import Upload

SCENES = (
    *("war-epochs", "lobby-epochs", "alone-realms", "campaign-realms", "solo-conqueror", "war-realms", "guided"),
    *("alone-epochs", "lobby-realms", "solo-epochs", "campaign-epochs", "solo-realms", "empty"),
)
"""A war is an imported campaign whose nations already have armies, treaties and vassals. Alone is the same, solo."""


def _entangled(ruleset, seed):
    """A save without history must be in its first turn, so here war may begin at once."""
    game = opening(f"{ruleset}-rumour-entangled-{seed}")
    game.first.turn = 1
    return pack(replace(game, rules=replace(game.rules, diplomacy=replace(game.rules.diplomacy, protection=0))))


async def stage(host, scene, seed, *, pictures, save=None):
    """The people, each as often as they should act. A `save` takes the place of the game that would be imported."""
    kind, _, ruleset = scene.partition("-")
    channel = host.table.general
    hugo = host.table.user("Hugo", manage_server=True)
    vera, odd, watcher, stranger = map(host.table.user, ("Vera", "*_`@everyone`_* ﷺ", "Wanda", "Sam"))
    for person in () if pictures else (hugo, vera, odd, watcher, stranger):
        await person.press(await person.command("settings"), "Text only")
    if kind in ("war", "alone"):
        file = Upload("war.hegemon", save or _entangled(ruleset, seed))
        answer = await hugo.command("host import" if kind == "war" else "import", file=file)
        assert "is imported" in answer.text, answer
    match kind:
        case "war":
            await host.all_posted()
            for nation, person in enumerate((hugo, vera, odd), 1):
                await person.forge(person.say("Mine"), f"take-seat:{(await host.campaign()).id}:{nation}")
            await hugo.command("host resume")
        case "campaign":
            await host.start_campaign(hugo, vera, odd, ruleset=ruleset, turns=(5, 30)[seed % 2])
        case "lobby":
            options = Options(name="Spring war", ruleset=ruleset, nations=3, schedule="daily at 20:00 UTC")
            await host.campaigns.lobby.create(Person(hugo.id, hugo.name), channel.guild.id, channel.id, options)
        case "solo":
            await hugo.command("solo", new=True, ruleset=ruleset)
        case "guided":
            await hugo.command("solo", guided=True)
    if kind in ("alone", "solo", "guided"):
        return [hugo] * 6 + [hugo.at(hugo.dms)] * 6 + [stranger]
    if kind != "empty":
        await watcher.forge(watcher.say("Watching"), WATCH.id((await host.campaign()).id))
    foreigner = host.table.user("Fay", manage_server=True, channel=host.table.channel("hall", guild="Elsewhere"))
    return [hugo] * 6 + [vera] * 4 + [odd] * 3 + [vera.at(vera.dms), watcher, stranger, foreigner]
