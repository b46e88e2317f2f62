"""Raw requests, since discord.py itself stops many of these before they are sent."""

import io
import json

import aiohttp
import discord
import pytest

from hegemon_bot.localtable.rates import REQUESTS, RouteLimits

V2 = 1 << 15


def button(custom_id="b", **more):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id} | more


def row(*components):
    return {"type": 1, "components": list(components)}


def rows(count):
    return [row(button(str(index))) for index in range(count)]


def menu(count, **more):
    return {"type": 3, "custom_id": "m", "options": [{"label": "o", "value": str(n)} for n in range(count)]} | more


def text(content="x"):
    return {"type": 10, "content": content}


def classic(*components):
    return {"components": list(components)}


def v2(*components):
    return {"flags": V2, "components": list(components)}


def gallery(count, url="https://example.invalid/a.png", **more):
    return {"type": 12, "items": [{"media": {"url": url}} | more] * count}


def command(name="go", **more):
    return {"name": name, "description": "d"} | more


def option(name="o", kind=3, **more):
    return {"type": kind, "name": name, "description": "d"} | more


def choices(count, size=1):
    return [{"name": "n" * size, "value": str(n)} for n in range(count)]


def form(*components, title="t"):
    return {"title": title, "custom_id": "f", "components": list(components)}


def field(custom_id="i", label="l", **more):
    return {"type": 18, "label": label, "component": {"type": 4, "style": 1, "custom_id": custom_id} | more}


@pytest.fixture
async def call(table):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {table.token}"}) as session:

        async def call(method, path, body=None, **more):
            async with session.request(method, table.api_url + path, json=body, **more) as response:
                return response.status, await response.json() if response.status != 204 else None

        yield call


@pytest.fixture
def post(table, call):
    return lambda body, **more: call("POST", f"/channels/{table.general.id}/messages", body, **more)


@pytest.fixture
def sync(table, call):
    return lambda body: call("PUT", f"/applications/{table.directory.bot.id}/commands", body)


@pytest.fixture
def answer(table, call):
    def answer(kind, callback, data):
        interaction = table.server.interactions.begin(kind, table.user("Ana").user, table.general, {}, command="go")
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return call("POST", path, {"type": callback, "data": data})

    return answer


async def assert_limit(table, send, limit, make):
    assert (await send(make(limit)))[0] < 300
    assert table.take_problems() == []
    status, error = await send(make(limit + 1))
    assert (status, error["code"]) == (400, 50035)
    assert "was refused" in table.take_problems()[0]


MESSAGE_LIMITS = {
    "content": (2000, lambda n: {"content": "é" * n}),
    "nonce": (25, lambda n: {"content": "x", "nonce": "n" * n}),
    "mention ids": (100, lambda n: {"content": "x", "allowed_mentions": {"users": [str(i) for i in range(n)]}}),
    "embeds": (10, lambda n: {"embeds": [{"title": "t"}] * n}),
    "embed total": (6000, lambda n: {"embeds": [{"description": "d" * 3000}, {"description": "d" * (n - 3000)}]}),
    "embed title": (256, lambda n: {"embeds": [{"title": "t" * n}]}),
    "embed description": (4096, lambda n: {"embeds": [{"description": "d" * n}]}),
    "embed fields": (25, lambda n: {"embeds": [{"fields": [{"name": "n", "value": "v"}] * n}]}),
    "field name": (256, lambda n: {"embeds": [{"fields": [{"name": "n" * n, "value": "v"}]}]}),
    "field value": (1024, lambda n: {"embeds": [{"fields": [{"name": "n", "value": "v" * n}]}]}),
    "footer": (2048, lambda n: {"embeds": [{"footer": {"text": "f" * n}}]}),
    "author": (256, lambda n: {"embeds": [{"author": {"name": "a" * n}}]}),
    "rows": (5, lambda n: classic(*rows(n))),
    "buttons": (5, lambda n: classic(row(*(button(str(i)) for i in range(n))))),
    "button label": (80, lambda n: classic(row(button(label="l" * n)))),
    "custom id": (100, lambda n: classic(row(button("c" * n)))),
    "options": (25, lambda n: classic(row(menu(n)))),
    "option label": (100, lambda n: classic(row(menu(1, options=[{"label": "l" * n, "value": "v"}])))),
    "option value": (100, lambda n: classic(row(menu(1, options=[{"label": "l", "value": "v" * n}])))),
    "placeholder": (150, lambda n: classic(row(menu(1, placeholder="p" * n)))),
    "max values": (3, lambda n: classic(row(menu(3, max_values=n)))),
    "v2 components": (40, lambda n: v2({"type": 17, "components": [text()] * (n - 1)})),
    "v2 text": (4000, lambda n: v2(text("x" * 2000), text("x" * (n - 2000)))),
    "gallery": (10, lambda n: v2(gallery(n))),
    "alt text": (1024, lambda n: v2(gallery(1, description="d" * n))),
    "section": (3, lambda n: v2({"type": 9, "components": [text()] * n, "accessory": button()})),
}


@pytest.mark.parametrize("name", MESSAGE_LIMITS)
async def test_a_message_may_reach_each_limit_but_not_pass_it(table, post, name):
    await assert_limit(table, post, *MESSAGE_LIMITS[name])


@pytest.mark.parametrize(
    ("body", "sign"),
    [
        ({"content": "  "}, "50006"),
        (classic(row(button()), row(button())), "COMPONENT_CUSTOM_ID_DUPLICATED"),
        (classic(row(button(), menu(1))), "COMPONENT_LAYOUT_WIDTH_EXCEEDED"),
        (classic(row()), "BASE_TYPE_MIN_LENGTH"),
        (classic(row(menu(0))), "BASE_TYPE_MIN_LENGTH"),
        (classic(row(menu(1, options=[{"label": "a", "value": "v"}] * 2))), "OPTION_VALUE_DUPLICATED"),
        (classic(row(button(label=None))), "BASE_TYPE_REQUIRED"),
        (classic(row(button(emoji={"name": "←"}))), "COMPONENT_INVALID_EMOJI"),
        (classic(text()), "UNION_TYPE_CHOICES"),
        (v2(button()), "BASE_TYPE_CHOICES"),
        (v2(text("")), "BASE_TYPE_MIN_LENGTH"),
        (v2(text()) | {"content": "x"}, "LEGACY_FIELDS"),
        (v2(text()) | {"embeds": [{"title": "t"}]}, "LEGACY_FIELDS"),
        (v2(gallery(1, "attachment://lost.png")), "REFERENCED_ATTACHMENT_NOT_FOUND"),
        ({"content": "x", "attachments": [{"id": "7"}]}, "ATTACHMENT_NOT_FOUND"),
        ({"content": "x", "allowed_mentions": {"parse": ["users"], "users": ["1"]}}, "PARSE_EXCLUSIVE"),
        (["content"], "50035"),
    ],
)
async def test_a_malformed_message_is_refused_and_not_posted(table, post, body, sign):
    assert (await post(body))[0] == 400
    assert sign in table.take_problems()[0]
    assert table.messages() == []


@pytest.mark.parametrize("emoji", ["⚔️", "⬅", "🏛️", "1️⃣", "🇮🇹", "🧑🏽‍🌾"])
async def test_a_real_emoji_is_accepted(post, emoji):
    assert (await post(classic(row(button(emoji={"name": emoji})))))[0] == 200


async def test_an_error_names_the_field_at_fault_as_discord_does(table, post):
    _, error = await post(classic(row(button(), button("c" * 101))))
    at_fault = error["errors"]["components"]["0"]["components"]["1"]["custom_id"]
    assert at_fault["_errors"][0]["code"] == "BASE_TYPE_MAX_LENGTH"
    table.take_problems()


@pytest.mark.parametrize(
    ("sizes", "code"),
    [([20 * 2**20], None), ([1] * 10, None), ([20 * 2**20 + 1], 40005), ([9 * 2**20] * 3, 40005), ([1] * 11, 50035)],
)
async def test_files_are_limited_in_size_total_and_number(table, post, sizes, code):
    data = aiohttp.FormData({"payload_json": json.dumps({})})
    for index, size in enumerate(sizes):
        data.add_field(f"files[{index}]", io.BytesIO(bytes(size)), filename="f.bin")
    assert (await post(None, data=data))[1].get("code") == code
    assert len(table.take_problems()) == bool(code)


COMMAND_LIMITS = {
    "name": (32, lambda n: [command("n" * n)]),
    "description": (100, lambda n: [command(description="d" * n)]),
    "options": (25, lambda n: [command(options=[option(f"o{i}") for i in range(n)])]),
    "choices": (25, lambda n: [command(options=[option(choices=choices(n))])]),
    "size": (3, lambda n: [command(options=[option(f"o{i}", choices=choices(25, 100)) for i in range(n)])]),
}


@pytest.mark.parametrize("name", COMMAND_LIMITS)
async def test_a_command_may_reach_each_limit_but_not_pass_it(table, sync, name):
    await assert_limit(table, sync, *COMMAND_LIMITS[name])


@pytest.mark.parametrize(
    ("commands", "sign"),
    [
        ([command(f"c{n}") for n in range(101)], "30032"),
        ([command("Go")], "INVALID_NAME"),
        ([command("go on")], "INVALID_NAME"),
        ([command(), command()], "DUPLICATE_NAME"),
        ([command(options=[option("a"), option("b", required=True)])], "REQUIRED_INVALID"),
        ([command(options=[option(choices=choices(1), autocomplete=True)])], "AUTOCOMPLETE_INVALID"),
        ([command(options=[option("a", 1), option("b")])], "TYPE_INVALID"),
        ([command(options=[option("a", 2, options=[option("b", 2)])])], "TYPE_INVALID"),
    ],
)
async def test_malformed_commands_are_refused(table, sync, commands, sign):
    assert (await sync(commands))[0] == 400
    assert sign in table.take_problems()[0]


FORM_LIMITS = {
    "title": (45, lambda n: form(field(), title="t" * n)),
    "components": (5, lambda n: form(*(field(str(i)) for i in range(n)))),
    "label": (45, lambda n: form(field(label="l" * n))),
    "text": (4000, lambda n: form(field(value="v" * n))),
}


@pytest.mark.parametrize("name", FORM_LIMITS)
async def test_a_form_may_reach_each_limit_but_not_pass_it(table, answer, name):
    kind = discord.InteractionType.application_command
    await assert_limit(table, lambda data: answer(kind, 9, data), *FORM_LIMITS[name])


async def test_autocomplete_takes_25_choices(table, answer):
    kind = discord.InteractionType.autocomplete
    await assert_limit(table, lambda data: answer(kind, 8, data), 25, lambda n: {"choices": choices(n)})


@pytest.mark.parametrize(("kind", "callback"), [("application_command", 7), ("autocomplete", 5), ("modal_submit", 9)])
async def test_a_callback_must_suit_its_interaction(table, answer, kind, callback):
    _, error = await answer(discord.InteractionType[kind], callback, form(field()))
    assert list(error["errors"]) == ["type"]
    table.take_problems()


async def test_a_burst_of_requests_meets_the_global_rate_limit(call, monkeypatch):
    monkeypatch.setattr("hegemon_bot.localtable.traffic.monotonic", lambda: 0)
    assert [(await call("GET", "/users/@me"))[0] for _ in range(51)] == [200] * 50 + [429]


async def test_each_route_of_each_channel_has_its_own_limit(table, call):
    now = [0]
    table.server.traffic.route_limits = RouteLimits(lambda: now[0])
    first, second = (f"/channels/{channel.id}" for channel in table.server.channels[:2])
    assert [(await call("GET", first))[0] for _ in range(REQUESTS + 1)] == [200] * REQUESTS + [429]
    assert [(await call("GET", path))[0] for path in (second, f"{first}/messages")] == [200, 200]
    now[0] = 5
    assert (await call("GET", first))[0] == 200
    assert table.server.traffic.throttled == {"route": 1}


def test_the_headers_count_down_so_that_a_client_can_wait_in_time():
    limits = RouteLimits(lambda: 0)
    told = [limits.take("POST /messages", {"channel": "1"}).headers for _ in range(REQUESTS)]
    assert [each["X-RateLimit-Remaining"] for each in told] == ["4", "3", "2", "1", "0"]
    assert float(told[-1]["X-RateLimit-Reset-After"]) >= 5
