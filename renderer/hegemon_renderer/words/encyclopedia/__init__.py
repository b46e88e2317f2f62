"""What `/rules` shows: an article on every thing and every system, made from a campaign's own ruleset."""

from hegemon_renderer.words.encyclopedia.effects import effect_text
from hegemon_renderer.words.encyclopedia.index import CHAPTERS, Article, Topic, article, find_topic, topics
from hegemon_renderer.words.encyclopedia.items import summary

__all__ = ["CHAPTERS", "Article", "Topic", "article", "effect_text", "find_topic", "summary", "topics"]
