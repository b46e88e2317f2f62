"""Nobody reads or changes what is not theirs. The table of attempts and rights is tests/support/rights.py.

With EVERY_TRESPASS=1 each line is tried by every role at every stage, which takes minutes. Otherwise each is tried by
every role that gets past its first guard, and by some of the others in rotation: see `casts`.
"""

import contextlib
import itertools
import os
import re
from collections import defaultdict

import pytest

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.chat import routes
from hegemon_bot.chat.council import steps
from hegemon_bot.chat.council.foreign.offers import mark_of
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_bot.chat.errors import BROKEN
from hegemon_bot.storage.rows.seats import Place
from tests.support import rights
from tests.support.council import seat
from tests.support.rights import ENDED, LOBBY, LOCALS, PLAYER, ROLES, RUNNING, SOLO, STAGES
from tests.support.scenario import scenario
from tests.support.table import Upload
from tests.support.trespass import LEAVES, LINES, Attempt, Trespass

EVERY = bool(os.environ.get("EVERY_TRESPASS"))
WORLD = """
    1  R . . . . . . . . . B . . . . . . . . . G . . . . Y
    2   . . . . . . . . . . . . . . . . . . . . . . . . . .
"""
NAMES = {LOBBY: "Quillwort", RUNNING: "Bladderwrack", ENDED: "Hornbeam", SOLO: "Saxifrage"}
VERAS = {
    "order": "Zanzibar",
    "letter": "swordfish",
    "stock": r"\b73,?[89]\d\d\b",
    "army": r"\b4,[23]\d\d\b",
    "offer": r"\b6,?543\b",
    "held command": "Timbuktu",
    "refused form": "Mooncalf",
    "save": "Rosebud",
    "settings": "Chatham",
    "solo game": NAMES[SOLO],
}
"""Patterns. Once a campaign is over its armies are public, and so is its file, which is packed."""


def test_the_table_covers_every_command_route_and_step():
    attempts = [Attempt.read(line, defaultdict(int)) for line, _ in LINES]
    assert {each.command for each in attempts if each.command} == set(LEAVES)
    assert {each.custom_id.split(":")[0] for each in attempts if each.custom_id} == set(routes._handlers)
    assert {re.split("[ ,]", line)[1] for line, _ in LINES if line.startswith(">")} == set(steps._handlers)


@pytest.mark.timeout(900)
async def test_nobody_reads_or_changes_what_is_not_theirs(host, table):
    story = Story(host, table)
    await story.tell()
    with contextlib.closing(Trespass(host, story.files)) as trespass:
        faults, made, used = defaultdict(list), set(), set()
        for line, granted, role, stage, attempt in story.attempts():
            player = story.people[role].at(story.channels[stage]) if role in LOCALS else story.people[role]
            if (role, player.channel, attempt) in made:
                continue
            made.add((role, player.channel, attempt))
            outcome = await trespass.make(player, attempt)
            theirs = [each for each in granted if role in each.who and stage in each.where]
            allowed = {change for each in theirs for change in each.changes.split(", ") if not attempt.focus}
            used |= {(granted, change) for change in outcome.changes}
            found = [f"changed {change}" for change in sorted(outcome.changes - allowed)]
            found += [f"read {what}" for what, pattern in secrets(role, stage) if re.search(pattern, outcome.said)]
            found += ["was not refused"] * (outcome.answered and not theirs)
            found += ["was answered in public"] * outcome.public
            found += ["met an error"] * any(text in outcome.said for text in (BROKEN, steps.OUTDATED))
            for fault in found:
                faults[f"{line}{attempt.focus and f' completing {attempt.focus}'}: {fault}"].append(f"{role}/{stage}")
        if faults:
            pytest.fail("\n".join(f"{fault} ({', '.join(who)})" for fault, who in faults.items()), pytrace=False)

        # The search does find each secret where it belongs, and no right is wider than its use.
        read = [await trespass.make(player, attempt) for player, attempt in story.rightful_readings()]
        said = "\n".join(each.said for each in read)
        assert [what for what, pattern in secrets("foreigner", RUNNING) if not re.search(pattern, said)] == ["dice"]
        stated = {(granted, c) for _, granted in LINES for each in granted for c in each.changes.split(", ") if c}
        unused = [(change, next(line for line, each in LINES if each == granted)) for granted, change in stated - used]
        assert not unused, f"Stated and never used: {unused}"


async def test_the_list_hides_campaigns_in_channels_that_cannot_be_seen(host, table):
    ana, ben, cellar = table.user("Ana"), table.user("Ben"), table.channel("cellar")
    places = {"Openland": table.channel("hall"), "Cellarland": cellar, "Nookland": table.thread("nook", parent=cellar)}
    for name, channel in places.items():
        await host.campaigns.lobby.create(Person(ana.id, ana.name), channel.guild.id, channel.id, Options(name=name))

    async def listed(player):
        return set(re.findall(r"\w+land", (await player.command("campaign list")).text))

    assert "land" not in (await ben.command("campaign status")).text
    assert re.search("Cellarland is in .?#cellar.*/host move", (await ana.command("campaign status")).text)
    assert await listed(ben) == set(places)
    await ben.at(cellar).command("campaign watch")
    table.hide(cellar, ben)
    assert await listed(ben) == {"Openland"}
    assert await listed(table.user("Ben", channel=table.channel("hall", guild="Abroad"))) == set()


def casts(number, line, granted):
    """The roles and stages at which a line is tried."""
    everybody = list(itertools.product(ROLES, STAGES))
    if EVERY:
        return everybody
    if line.startswith(">") or (granted in rights.ONE_DOOR and not line.startswith("/campaign")):
        return [(PLAYER, RUNNING), everybody[number % len(everybody)]]
    if granted is rights.FORGETTING:
        return [(role, RUNNING) for role in ROLES]
    turned_away = [(role, rights.SHARED[(number + at) % 3]) for at, role in enumerate(rights.OUTSIDERS)]
    return [*itertools.product(LOCALS, rights.SHARED), *turned_away, (LOCALS[number % 3], SOLO)]


def secrets(role, stage):
    hidden = VERAS | {"dice": b"secret of a live game".hex(), "file": r"\.hegemon\b"}
    if role not in LOCALS:
        return [*hidden.items(), *((f"the name of the {each} campaign", NAMES[each]) for each in rights.SHARED)]
    return [each for each in hidden.items() if stage != ENDED or each[0] not in ("army", "file")]


class Story:
    """A lobby, a running and an ended campaign, and a solo game, each in a channel of its own and full of secrets."""

    def __init__(self, host, table):
        self.host, self.table, self.campaigns = host, table, host.campaigns
        self.channels = {stage: table.channel(stage) for stage in STAGES}
        self.hugo, self.vera = table.user("Hugo"), table.user("Vera")
        self.people = {role: table.user(role.title()) for role in ROLES if role != rights.FOREIGNER}
        abroad = table.channel("general", guild="Abroad")
        self.people[rights.FOREIGNER] = table.user("Foreigner", channel=abroad, manage_server=True)
        for channel in self.channels.values():
            table.hide(channel, self.people[rights.EXCLUDED])
        self.facts = {}
        self.files = {"orders.txt": Upload("orders.txt", b"rename K1 Mine\nresearch pottery")}

    async def tell(self):
        self.table.role("Pinged")
        form = await self.vera.command("campaign new", name="Mooncalf", schedule="never")
        self._attempt = (await self.vera.submit(form)).interaction.id
        await self.vera.submit(await self.vera.press(await self.vera.command("settings"), "Change"), zone="Chatham")
        self.own_solo = await seat(self.host, self._world(SOLO), self.people[PLAYER])
        await self._lobby()
        await self._solo()
        await self._campaign(ENDED)
        await self._campaign(RUNNING)
        named = [self.table.user(name, channel=self.people[rights.FOREIGNER].channel) for name in ("Ada", "Vera")]
        for player in (*self.people.values(), *named):
            await player.command("help")

    def attempts(self):
        for number, (line, granted) in enumerate(LINES):
            for role, stage in casts(number, line, granted):
                attempt = Attempt.read(line, self.facts[stage])
                yield line, granted, role, stage, attempt
                for each in attempt.completions():
                    yield line, rights.PUBLIC_SUGGESTIONS.get(each.command, granted), role, stage, each
            if line.startswith(">"):
                own = [(stage, {"seat": 3}) for stage in (rights.BEGUN if EVERY else [RUNNING])]
                own += [(SOLO, {"id": self.own_solo.id, "revision": 1, "seat": 1})] * ("{save}" in line)
                for stage, facts in own:
                    attempt = Attempt.read(line, self.facts[stage] | facts)
                    yield f"{line} in their own council", rights.IN_OWN_COUNCIL, PLAYER, stage, attempt

    def rightful_readings(self):
        lines = {
            RUNNING: ["> orders", "> letters,1,0", "> home", "> armies", "> dealings,1", "> held,{held}", "/settings"],
            SOLO: ["> saves", "> export", "create-again:{attempt}:0::0:normal", "/campaign list", "/campaign history"],
        }
        for stage, some in lines.items():
            yield from ((self.vera.at(self.channels[stage]), Attempt.read(each, self.facts[stage])) for each in some)

    def _world(self, stage, *, veras="B"):
        markers = {"R": "red: city 3000", "B": "blue: city 3000", "G": "green: city 3000", "Y": "yellow: city 3000"}
        markers["G"] += " + 100 warrior"
        if veras:
            markers[veras] += " house=Thorn/peace + 100 warrior + 4321 warrior"
        game = scenario(WORLD, fog="rumour", **markers)
        game.world.secret = b"secret of an ended game" if stage == ENDED else b"secret of a live game"
        if veras:
            game.nation(markers[veras].split(":")[0]).stocks["gold"] = 73_900_000
        return game

    async def _note(self, stage, campaign, **facts):
        campaign = await self.campaigns.ledger.get(campaign.id)
        async with self.campaigns.ledger.changing(campaign.id) as change:
            await change.update(name=NAMES[stage], role_id=None if stage == SOLO else self.table.role("Pinged").id)
        rules = await self.campaigns.archive.rules(campaign)
        self.facts[stage] = defaultdict(int, city="K1", tile=10, nation="Aztecs", seat=2, vera=self.vera.id)
        self.facts[stage] |= {"id": campaign.id, "revision": campaign.revision, "attempt": self._attempt}
        self.facts[stage] |= {"biome": next(iter(rules.biomes), "none")} | facts

    async def _lobby(self):
        channel, lobby = self.channels[LOBBY], self.campaigns.lobby
        people = [Person(each.id, each.name) for each in (self.hugo, self.vera, self.people[PLAYER])]
        campaign = await lobby.create(people[0], channel.guild.id, channel.id, Options(nations=4, teams=2))
        for person in people:
            await lobby.join(campaign.id, person)
        await self.people[rights.WATCHER].at(channel).command("campaign watch")
        await self._note(LOBBY, campaign)
        await self.host.all_posted(channel)

    async def _solo(self):
        vera = self.vera.at(self.channels[SOLO])
        game = await seat(self.host, self._world(SOLO, veras="R"), vera)
        await vera.command("play")
        await vera.command("city rename", city="A1", name="Zanzibar")
        await self.campaigns.saves.save(game.id, vera.id, game.revision, "Rosebud")
        [save] = await self.campaigns.saves.of_game(game, vera.id)
        await self._note(SOLO, game, seat=1, city="A1", tile=0, nation="Americans", save=save.id)
        plain = await seat(self.host, self._world(ENDED, veras=""), self.hugo)
        file = await self.campaigns.exports.export(plain.id, Person(self.hugo.id, "Hugo"), 2**20)
        self.files["mine.toml"] = Upload("mine.toml", b'extends = "epochs"')
        self.files["game.hegemon"] = Upload("game.hegemon", file.data)

    async def _campaign(self, stage):
        channel, table = self.channels[stage], self.table
        hugo, vera, player = (each.at(channel) for each in (self.hugo, self.vera, self.people[PLAYER]))
        ada, gil, ivy = (table.user(name, channel=channel) for name in ("Ada", "Gil", "Ivy"))
        campaign = await seat(self.host, self._world(stage), hugo, vera, player)
        await self.people[rights.WATCHER].at(channel).command("campaign watch")
        for each in (hugo, vera, player):
            await each.command("play")
            await each.command("orders ready")
        before = await self.host.campaign(channel)
        await hugo.press(await hugo.command("host resolve"), "Resolve")
        await self.host.resolved(before, channel)

        asked = await vera.command("city rename", city="K1", name="Timbuktu")
        held = asked.button("Go ahead")["custom_id"].rpartition(",")[2]
        for each in (hugo, vera, player):
            await each.command("play")
        await vera.command("city rename", city="K1", name="Zanzibar")
        await vera.command("diplomacy letter", nation="Americans", text="The word is swordfish")
        await vera.command("diplomacy demand", nation="Americans", good="gold", amount=6543)
        await vera.command("campaign delegate", player=gil)
        await gil.press(await table.wait_for_message(channel, containing="Gil"), "Accept")
        await vera.command("campaign delegate", player=ivy)
        await ada.command("campaign join", name="Sabines")
        await vera.command("campaign vote", to="end")
        await vera.command("campaign away", days=5)
        await self.host.all_posted(channel)

        campaign = await self.host.campaign(channel)
        ballot = next(each for each in table.messages(channel) if "Yes" in each.buttons).button("Yes")
        orders = (await self.campaigns.desk.sit(campaign.id, vera.id)).draft.orders
        [offer] = (await self.campaigns.desk.sit(campaign.id, hugo.id)).view.proposals
        facts = {
            place.value: campaign.following(place)[0].id for place in (Place.APPLICANT, Place.INVITED, Place.GUEST)
        }
        facts |= {"held": held, "vote": ballot["custom_id"].split(":")[1], "save": self.facts[SOLO]["save"]}
        await self._note(stage, campaign, **facts, order=fingerprint(orders[:1]), offer=mark_of(offer))
        if stage == ENDED:
            await hugo.press(await hugo.command("host end"), "End the campaign")
        await self.host.all_posted(channel)
