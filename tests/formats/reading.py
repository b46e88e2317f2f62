"""Later releases must leave this file as it is."""

from collections.abc import Mapping


def read(value, like):
    """As much of a value as `like` has of it, as JSON. Attributes that were added since are left out."""
    if isinstance(value, Mapping):
        return {str(key): read(part, like.get(str(key), {})) for key, part in value.items()}
    if isinstance(like, dict):
        return {name: read(getattr(value, name), part) for name, part in like.items()}
    if isinstance(like, list):
        return [read(part, its_like) for part, its_like in zip(value, like, strict=True)]
    return value


def assert_whole(value, expected):
    assert read(value, expected) == expected
