"""Checks requests against Discord's own OpenAPI description, when DISCORD_OPENAPI names a copy of it."""

import functools
import json
import os
import re
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def description_from_environment():
    path = os.environ.get("DISCORD_OPENAPI")
    return _load(path) if path else None


@functools.cache
def _load(path):
    return Description(json.loads(Path(path).read_bytes()))


class Description:
    def __init__(self, document):
        self.validator = Draft202012Validator(document)
        # Fixed words win over placeholders: /messages/pins is not the message whose id is "pins".
        templates = sorted(document["paths"], key=lambda template: template.count("{"))
        self.routes = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", each)), document["paths"][each]) for each in templates]

    def objection(self, request):
        """Why the request breaks the description, or None if it does not."""
        route = next((route for pattern, route in self.routes if pattern.fullmatch(request.path)), {})
        operation = route.get(request.method.lower())
        if operation is None:
            return "there is no such route"
        schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
        if schema is None:
            return None
        error = best_match(self.validator.evolve(schema=schema).iter_errors(_with_text_ids(request.body)))
        return error and f"{error.json_path}: {error.message[-400:]}"


def _with_text_ids(value, key=None):
    """discord.py sends some ids as numbers, which Discord takes but its description does not mention."""
    if isinstance(value, list):
        return [_with_text_ids(item, key) for item in value]
    if isinstance(value, dict):
        holds_snowflake = key in ("attachments", "default_values", "emoji")
        return {
            name: _with_text_ids(item, "snowflake" if name == "id" and holds_snowflake else name)
            for name, item in value.items()
        }
    is_id = key in ("snowflake", "recipient_id", "users", "roles", "message_id", "channel_id", "guild_id")
    return str(value) if is_id and isinstance(value, int) else value
