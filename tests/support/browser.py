"""The local table's chat page in a real browser.

async with open_page(table.page_url, size=PHONE) as page:
    await type_command(page, "city build", item="Granary")
    await press(page, "End turn")
    await expect(last_message(page)).to_contain_text("Turn 2")
"""

import contextlib
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

__all__ = ["DESKTOP", "PHONE", "choose", "expect", "last_message", "open_page", "press", "sit", "type_command"]

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}

expect.set_options(timeout=30_000)


@contextlib.asynccontextmanager
async def open_page(url, *, size=DESKTOP):
    """The page, once a bot is connected. An error in its scripts, or a blocked resource, fails the test."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("Chromium is not on PATH, so the chat page cannot be tested.")
    errors = []
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        page = await browser.new_page(viewport=size, locale="en-GB", timezone_id="UTC")
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        await page.goto(url)
        await expect(page.locator("#status")).to_be_hidden()
        yield page
    assert not errors, "\n".join(errors)


def last_message(page):
    return page.get_by_role("article").last


async def type_command(page, name, /, **options):
    """Enters a command and sends it. A choice is given by its name, a file as a Path."""
    box = page.get_by_role("combobox", name="Message")
    await box.fill(f"/{name} ")
    for option, value in options.items():
        field = page.locator("#fields").get_by_label(option, exact=True)
        if not await field.count():
            await box.fill(f"{option}:")
        await (field.set_input_files(value) if isinstance(value, Path) else field.fill(str(value)))
    await page.get_by_role("button", name="Send", exact=True).click()


async def press(page, label):
    """Presses the newest button whose label holds that text, as soon as there is one."""
    await page.get_by_role("log").locator("button.button", has_text=label).last.click()


async def choose(page, label):
    """Picks the option holding that text from the newest menu that offers it, in a message or a form."""
    option = page.locator("[role=option]", has_text=label)
    menu = page.locator(".menu", has=option).last
    await menu.locator(".face").click()
    await menu.locator(option).first.click()


async def sit(page, name):
    """Plays on as the player of that name, who is added if new."""
    await page.get_by_title("Switch player").click()
    await page.get_by_label("New player's name").fill(name)
    await page.keyboard.press("Enter")
    await expect(page.get_by_title("Switch player")).to_contain_text(name)
