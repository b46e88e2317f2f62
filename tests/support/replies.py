"""Messages and forms as a test at the local table reads them."""

from discord import ComponentType

from hegemon_bot.localtable.inputs import InputError, form_fields
from hegemon_bot.localtable.limits import BUTTON, displayed_texts, embed_texts
from hegemon_bot.localtable.wire import media_of, walk


def matching(wanted, labelled):
    """The things whose label is the wanted text or, failing any, contains it in either letter case."""
    exact = [thing for label, thing in labelled if label == wanted]
    return exact or [thing for label, thing in labelled if wanted.casefold() in label.casefold()]


def pick(wanted, labelled, kind):
    found = matching(wanted, labelled)
    if len(found) != 1:
        raise InputError(f"{len(found)} {kind}s match {wanted!r} among {[label for label, _ in labelled]}.")
    return found[0]


class Reply:
    """A message as it was at one moment. `now()` gives it as it is after any edits."""

    def __init__(self, table, message, interaction=None):
        self.table = table
        self.message = message
        self.interaction = interaction
        self.id = message.id
        self.ephemeral = message.ephemeral
        self.pinned = message.pinned_at is not None
        self.components = list(walk(message.components))

    def __repr__(self):
        return f"<Reply {self.text!r} buttons={self.buttons} menus={self.menus} files={self.files}>"

    @property
    def text(self):
        """All the text there is to read, as markdown: content, embeds and text components."""
        embeds = [text for embed in self.message.embeds for text in embed_texts(embed)]
        return "\n".join(filter(None, [self.message.content, *embeds, *displayed_texts(self.message.components)]))

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed. A button without a label goes by its emoji."""
        return [label for label, button in self._buttons() if not button.get("disabled")]

    @property
    def disabled_buttons(self):
        return [label for label, button in self._buttons() if button.get("disabled")]

    @property
    def menus(self):
        """The placeholder of each menu."""
        return [placeholder for placeholder, _ in self._menus()]

    @property
    def files(self):
        """The files on show, each with `filename`, `data` and `description`. V2 hides those no component uses."""
        used = {media["url"] for component in self.components for media in media_of(component)}
        return [f for f in self.message.attachments if not self.message.v2 or f"attachment://{f.filename}" in used]

    @property
    def alt(self):
        """What its pictures are described as."""
        return "\n".join(item.get("description", "") for each in self.components for item in each.get("items", ()))

    @property
    def pinged(self):
        """The names of those whom the message mentions in earnest."""
        return {self.table.directory.users[user_id].name for user_id in self.message.mentioned}

    def options(self, menu=None):
        """The labels in the menu with that placeholder, or in all menus."""
        menus = [self.menu(menu)] if menu else [select for _, select in self._menus()]
        return [option["label"] for select in menus for option in select.get("options", ())]

    def button(self, label, nth=None):
        """The button as Discord holds it."""
        if nth is not None:
            return matching(label, self._buttons())[nth]
        by_emoji = [button for _, button in self._buttons() if (button.get("emoji") or {}).get("name") == label]
        return by_emoji[0] if len(by_emoji) == 1 else pick(label, self._buttons(), "button")

    def menu(self, placeholder=None, *, holding=None):
        """The menu with that placeholder, or else the one that offers `holding`, as Discord holds it."""
        if placeholder or len(self._menus()) == 1 or holding is None:
            return pick(placeholder or "", self._menus(), "menu")
        if not isinstance(holding, str):
            return pick("", [(name, menu) for name, menu in self._menus() if "options" not in menu], "menu")
        offers = [(option["label"], menu) for _, menu in self._menus() for option in menu.get("options", ())]
        return pick(holding, offers, "option")

    def now(self):
        """None once the message has been deleted."""
        message = self.table.server.messages.by_id.get(self.id)
        return message and Reply(self.table, message, self.interaction)

    async def edited(self, *, containing=""):
        """Waits until the message differs from this state of it and holds that text."""

        def changed():
            now = self.now()
            return now if now and now.message is not self.message and containing in now.text else None

        return await self.table.until(changed, f"an edit containing {containing!r} of {self}")

    async def follow_up(self):
        """Waits for the next message of the same interaction."""
        answers = self.interaction.answers
        later = await self.table.until(lambda: answers[answers.index(self.id) + 1 :], f"a follow-up to {self}")
        return Reply(self.table, self.table.server.messages.get(later[0]), self.interaction)

    def _buttons(self):
        buttons = (each for each in self.components if each["type"] == BUTTON)
        return [(button.get("label") or button["emoji"]["name"], button) for button in buttons]

    def _menus(self):
        menus = (each for each in self.components if "custom_id" in each and each["type"] != BUTTON)
        return [(menu.get("placeholder") or "", menu) for menu in menus]


class Form:
    """A modal that the bot opened. `fields` holds each input, as Discord does, by its label."""

    def __init__(self, interaction):
        self.interaction = interaction
        self.title = interaction.form["title"]
        self.fields = dict(form_fields(interaction.form))
        self.text = "\n".join(displayed_texts(interaction.form["components"]))

    def __repr__(self):
        return f"<Form {self.title!r} fields={list(self.fields)}>"

    def options(self, label):
        return [option["label"] for option in pick(label, list(self.fields.items()), "field")["options"]]

    def value(self, label):
        """The text that a field opens with."""
        inputs = [(name, each) for name, each in self.fields.items() if each["type"] == ComponentType.text_input.value]
        return pick(label, inputs, "field").get("value") or ""
