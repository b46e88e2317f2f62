"""Walks the council of each ruleset. Every page leads home, and whatever gives an order offers to take it back."""

from urllib.parse import unquote

from msgspec.structs import replace

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.chat.council import steps
from hegemon_bot.chat.council.session import PRESS
from hegemon_bot.chat.council.steps import HOME, Step, go
from hegemon_bot.chat.errors import BROKEN
from hegemon_engine.model.subjects import Bond, Subjection
from tests.support.council import seat, sitting_of
from tests.support.domestic import at_the_gates
from tests.support.military import at_the_volley, enriched
from tests.support.pupil import without_pictures
from tests.support.scenario import scenario
from tests.support.table import Form

WORLD = """
   a b c d e f g h i j
1  . f h . . . . . . .
2   . R , A E . B . . G
3  f . . . T . . . . .
"""
TROOPS = {"epochs": "legion", "realms": "pikemen"}
LEAVING = {"ready", "give-up", "load", "delete-save", "export", "share", "clear", "block"}
"""Deeds that give no order, and would spoil the walk."""
HOMES = {"home", "duel-aim"}
"""During a battle by hand, its page is the first, whichever regiment is chosen."""
ASIDE = [
    go("matters"),
    go("standings"),
    go("wonders"),
    go("spaceship"),
    go("replay", 10),
    go("replay-battle", 10, 0),
    go("account", 10, 0),
]
"""Behind pictures, or a longer game than the walk's."""
UNDOING = {"undo", "countermand", "take-back", "withdraw"}


def steps_on(page):
    """Each with the custom id and the menu's value that take it."""
    for part in page.components:
        if part.get("custom_id", "").startswith(f"{PRESS.name}:") and not part.get("disabled"):
            custom_id = part["custom_id"]
            for option in part.get("options", ()):
                yield Step.read(option["value"]), custom_id, [option["value"]]
            if "options" not in part:
                yield Step.read(unquote(custom_id.rpartition(":")[2])), custom_id, None


def shown(page):
    """The screen that a page says it is."""
    return Step.read(unquote(next(steps_on(page))[1].split(":")[-2]))


class Walk:
    def __init__(self, host):
        self.host, self.player = host, None
        self.screens, self.undone = set(), set()

    async def orders(self):
        return (await sitting_of(self.host, self.player)).draft.orders

    async def through(self, player, first, *, only_new=False):
        """Opens one page of each kind for each thing that it can be about, and tries each deed once."""
        self.player, pages, tried = player, [first], set()
        self.require_way_home(first, HOME)
        for page in pages:
            for step, custom_id, values in steps_on(page):
                acts = steps.handler_of(step).acts
                about = step.arguments[:1] if step.name in ("army", "dealings", "do", "command") else ()
                key = step.name, about
                known = key in self.undone if acts else only_new and step.name in self.screens
                if key in tried or known or step.name in LEAVING | UNDOING or step == HOME or (acts and only_new):
                    continue
                tried.add(key)
                before = await self.orders() if acts else ()
                reached = await self.player.forge(first, custom_id, values=values)
                if isinstance(reached, Form):
                    continue
                self.require_way_home(reached, step)
                pages.append(reached)
                if acts and await self.orders() != before:
                    await self.require_undo(first, reached, before, step)
                    self.undone.add(key)

    async def open(self, player, *wanted):
        home = await player.command("play")
        prefix = next(steps_on(home))[1].rpartition(":")[0]
        for step in wanted:
            self.require_way_home(await player.forge(home, f"{prefix}:", values=[str(step)]), step)

    def require_way_home(self, page, step):
        assert BROKEN not in page.text, step
        assert any(steps_on(page)), f"{step} is a dead end: {page}"
        self.screens.add(shown(page).name)
        buttons = {each for each, _, values in steps_on(page) if values is None}
        backs = {each for each in buttons if not steps.handler_of(each).acts and each.name != shown(page).name}
        is_question = len(page.buttons) <= 3 and not page.menus
        assert shown(page).name in HOMES or HOME in buttons or (is_question and backs), f"{step} is a dead end: {page}"

    async def require_undo(self, first, page, before, step):
        undo = next((custom_id for each, custom_id, values in steps_on(page) if each.name in UNDOING), None)
        assert undo, f"{step} cannot be undone: {page}"
        await self.player.forge(first, undo)
        assert await self.orders() == before, step


def realm(ruleset):
    """With a battle to be fought in its first turn, captives and a vassal."""
    troop = TROOPS[ruleset]
    game = scenario(
        WORLD,
        ruleset=ruleset,
        R=f"red: city 6000 barracks + 60 {troop} + 1000 settler",
        A=f"red: 60 {troop}",
        E=f"free: 5 {troop}",
        B=f"blue: city 3000 + 20 {troop}",
        G="green: city 3000",
        T=f"free: city 2000 house=Barca/peace + 20 {troop}",
        at_war=("red", "blue"),
        turn=10,
    )
    game.nation("red").captives = {2: 400}
    game.nation("green").subjection = Subjection(1, Bond.VASSALAGE, 1)
    game.world.standings[3] = replace(game.world.standings[3], subjection=game.nation("green").subjection)
    return enriched(game, *list(game.rules.technologies)[:-1])


async def test_every_page_has_a_way_home_and_every_order_an_undo(host, table):
    names = ("Ana", "Ben", "Cy", "Di", "Ed")
    ana, ben, cy, di, ed = [await without_pictures(host, table.user(name)) for name in names]
    walk = Walk(host)
    for player, ruleset in zip((ana, ben), TROOPS, strict=True):
        await seat(host, realm(ruleset), player)
        await player.command("play")
        await player.command("army march", army="3", to="E2")
        await player.press(await player.command("play"), "End turn")
        await player.press(await player.command("play", switch=True), "Quick save")
        await player.command("city rename", city="B2", name="Home")
        await walk.through(player, await player.command("play"))

    await host.campaigns.lobby.start_solo(Person(cy.id, cy.name), Options(ruleset="conqueror", nations=1, turns=0))
    await walk.through(cy, await cy.command("play"))

    # The pages that only some states of a game lead to.
    await walk.through(di, await at_the_gates(host, di), only_new=True)
    await walk.through(ed, await ed.command("solo", guided=True), only_new=True)
    await walk.through(ed, await ed.command("solo", nations=2, seats=2), only_new=True)
    await walk.open(ana, *ASIDE)
    await walk.open(ana, go("raze", realm("epochs").at("B2")))
    gil = await without_pictures(host, table.user("Gil"))
    page = await gil.choose(await gil.press(await at_the_volley(host, gil), "Loose"), "Bows first")
    walk.require_way_home(await gil.press(page, "Withdraw…"), go("lull-leaving"))
    await seat(host, realm("epochs"), ana, ben, vassal := await without_pictures(host, table.user("Flo")))
    await host.pass_deadline()
    await walk.through(vassal, await vassal.command("play"), only_new=True)
    await walk.open(vassal, go("overlord"), go("letters", 1, 0))
    await walk.open(ana, go("dossier", 3))

    registered = {name for name, handler in steps._handlers.items() if not handler.acts}
    assert walk.screens >= registered, f"Never reached: {sorted(registered - walk.screens)}"
    assert len(walk.undone) >= 30
