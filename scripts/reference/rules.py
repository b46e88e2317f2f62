"""All that `/rules` says of a ruleset: its concepts as articles, and its things as tables."""

from collections import defaultdict

from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia import CHAPTERS, Article, article, topics
from hegemon_renderer.words.spans import Text, plain
from scripts.reference.markdown import Blocks, contents, escape, table

_PLURALS = {
    "part": "Spaceship parts",
    "technology": "Technologies",
    "focus": "Focuses",
    "armour": "Armour",
    "headgear": "Headgear",
    "map": "Maps",
}
_COLUMNS = (
    *("Leader", "As a rival", "Era", "Values", "Gives", "Yields", "Adds", "Kit", "Rating", "Move cost", "Defence"),
    *("Cost", "Upkeep", "Needs", "Opens", "Leads to"),
)
"""The labelled lines that get a column, in this order, where a third of a table has them."""


def rulebook(rules: Ruleset) -> Blocks:
    chapters: dict[str, list[Article]] = defaultdict(list)
    shelves: dict[str, list[Article]] = defaultdict(list)
    unplayable = {f"civilization:{key}" for key in rules.civilizations if key not in rules.playable}
    for topic in topics(rules):
        if chapter := next((title for title, keys in CHAPTERS.items() if topic.key in keys), None):
            chapters[chapter].append(article(rules, topic.key))
        elif topic.key not in unplayable:
            shelves[_PLURALS.get(topic.kind, f"{topic.kind.capitalize()}s")].append(article(rules, topic.key))
    # A table of breakthroughs, say, joins the article of that name, so that no two headings are alike.
    concepts = {each.title for articles in chapters.values() for each in articles}
    tables = [title for title in shelves if title not in concepts]

    yield f"# The rules of {rules.name}"
    yield f"{escape(rules.summary)} This is what `/rules` says in the game."
    rows = [(title, contents(each.title for each in articles)) for title, articles in chapters.items()]
    yield table(("Chapter", "Topics"), [*rows, ("Tables", contents(tables))])
    for title, articles in chapters.items():
        yield f"## {title}"
        for each in articles:
            yield f"### {each.title}"
            yield "\n".join(f"- {_line(line)}" for line in each.lines)
            yield from _shelf(shelves.get(each.title, []))
    yield "## Tables"
    for title in tables:
        yield f"### {title}"
        yield from _shelf(shelves[title])


def _shelf(articles: list[Article]) -> Blocks:
    """What holds for all is said once, above the table."""
    if not articles:
        return
    lines = [list(each.lines) for each in articles]
    common = [line for line in lines[0] if len(lines) > 1 and all(line in each for each in lines)]
    facts = [{_label(line): line for line in each if line not in common} for each in lines]
    columns = [label for label in _COLUMNS if 3 * sum(label in each for each in facts) >= len(facts)]
    rows = (
        (
            f"**{escape(each.title)}**",
            *(_line(known.get(label, ())[1:]).strip() for label in columns),
            " · ".join(_line(line) for line in each.lines if line not in common and _label(line) not in columns),
        )
        for each, known in zip(articles, facts, strict=True)
    )
    yield "\n".join(f"- {_line(line)}" for line in common)
    yield table(("Name", *columns, "Also" if columns else "Rules"), rows)


def _label(line: Text) -> str:
    return plain(line[:1]).removesuffix(":") if line[0].strong else ""


def _line(line: Text) -> str:
    return "".join(f"**{escape(span.text)}**" if span.strong else escape(span.text) for span in line)
