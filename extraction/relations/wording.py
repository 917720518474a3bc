"""The wording that states each relation, read from wording.toml."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.extraction import EntityType, Relation
from ..entities.roles import ROLE

_DATA = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))

UNSURE_WORDS = frozenset(_DATA["unsure_words"].split())
UNSURE_VERBS = frozenset(_DATA["unsure_verbs"].split())
UNSURE_NOUNS = frozenset(_DATA["unsure_nouns"].split())
EMPTY_VERBS = frozenset(_DATA["empty_verbs"].split())
RELATED_PHRASES = frozenset(_DATA["related_phrases"])
RELATED_NOUNS = frozenset(_DATA["related_nouns"].split())
PATTERNS = {name: re.compile(pattern) for name, pattern in _DATA["patterns"].items()}


@dataclass(frozen=True)
class Rule:
    """A wording that joins a name of one of the `first` types to one of the `second`."""

    relation: Relation
    first: frozenset[EntityType]
    second: frozenset[EntityType]
    is_reversed: bool
    phrases: frozenset[str]
    patterns: dict[str, re.Pattern[str]]

    def fits(self, first: EntityType, second: EntityType) -> bool:
        return first in self.first and second in self.second


def _rule(entry: dict[str, Any]) -> Rule:
    first, second = (frozenset(map(EntityType, types.split())) for types in entry["names"])
    templates = {"before": "(?:{})$", "words": "{}", "after": "{}", "header": "(?i){}"}
    patterns = {
        part: re.compile(template.format(entry[part].replace("ROLE", ROLE)))
        for part, template in templates.items()
        if part in entry
    }
    phrases = frozenset(entry.get("phrases", ()))
    return Rule(Relation(entry["relation"]), first, second, entry.get("reversed", False), phrases, patterns)


BETWEEN_RULES = [_rule(entry) for entry in _DATA["between"]]
VERB_RULES = [_rule(entry) for entry in _DATA["verbs"]]
COLUMN_RULES = [_rule(entry) for entry in _DATA["columns"]]
