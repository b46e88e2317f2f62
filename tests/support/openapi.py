"""Checks requests against Discord's own OpenAPI description, when DISCORD_OPENAPI names a copy of it."""

import functools
import json
import os
import re
from pathlib import Path

import jsonschema_rs
from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match


def description_from_environment():
    path = os.environ.get("DISCORD_OPENAPI")
    return _load(path) if path else None


@functools.cache
def _load(path):
    return Description(json.loads(Path(path).read_bytes()))


class Description:
    def __init__(self, document):
        self.schemas = document["components"]["schemas"]
        unions = {keyword: functools.partial(self._check_union, keyword) for keyword in ("oneOf", "anyOf")}
        self.validator = validators.extend(Draft202012Validator, unions)(document)
        # Fixed words win over placeholders: /messages/pins is not the message whose id is "pins".
        templates = sorted(document["paths"], key=lambda template: template.count("{"))
        self.routes = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", each)), document["paths"][each]) for each in templates]
        self._compiled = {}

    def objection(self, request):
        """Why the request breaks the description, or None if it does not."""
        route = next((route for pattern, route in self.routes if pattern.fullmatch(request.path)), {})
        operation = route.get(request.method.lower())
        if operation is None:
            return "there is no such route"
        schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
        if schema is None:
            return None
        body = _with_text_ids(request.body)
        if self._quick_validator(schema).is_valid(body):
            return None
        error = best_match(self.validator.evolve(schema=schema).iter_errors(body))
        return error and f"{error.json_path}: {error.message[-400:]}"

    def _quick_validator(self, schema):
        """It is far faster than `validator`, which is better at saying what is wrong."""
        if id(schema) not in self._compiled:
            whole = schema | {"components": {"schemas": self.schemas}}
            self._compiled[id(schema)] = jsonschema_rs.Draft202012Validator(whole)
        return self._compiled[id(schema)]

    def _check_union(self, keyword, validator, branches, instance, schema):
        """Leaves out the branches that the instance's `type` rules out, which is faster and names the real fault."""
        if isinstance(instance, dict) and "type" in instance:
            branches = [branch for branch in branches if self._admits(branch, instance["type"])] or branches
        return Draft202012Validator.VALIDATORS[keyword](validator, branches, instance, schema)

    def _admits(self, branch, kind):
        named = self.schemas.get(branch.get("$ref", "").rpartition("/")[2], branch)
        return kind in named.get("properties", {}).get("type", {}).get("enum", [kind])


def _with_text_ids(value, key=None):
    """discord.py sends some ids as numbers and permissions as text. Discord takes both, unlike its description."""
    if isinstance(value, list):
        return [_with_text_ids(item, key) for item in value]
    if isinstance(value, dict):
        holds_snowflake = key in ("attachments", "default_values", "emoji")
        return {
            name: _with_text_ids(item, "snowflake" if name == "id" and holds_snowflake else name)
            for name, item in value.items()
        }
    if key == "permissions" and isinstance(value, str):
        return int(value)
    is_id = key in ("snowflake", "recipient_id", "users", "roles", "message_id", "channel_id", "guild_id")
    return str(value) if is_id and isinstance(value, int) else value
