"""Takes apart a question about two things: "Which project has the larger budget, Heron or Dipper?"."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..retrieval.seeds import Question
from .english import AUXILIARY, ENGLISH, expected_types, name_places

LONGEST_QUESTION = 300
_JOINT = re.compile(r"[\"”]?(?P<noun> [a-z]+)?,? (?P<joint>or|and) (?:the )?(?:[a-z]+ ){0,2}[\"“]?")
_COMPARED = re.compile(
    r"(?P<between> .*\b(?:than|before|after|same \w+ as)) (?:(?:that|the \w+) of )?(?:the )?[\"“]?"
)
_NOUN = re.compile(r"^(?: [a-z]+)?")
_BEFORE_THE_PAIR = re.compile(r"[,:;]? ?(?:\b(?:out of|between|of)\b ?)?(?:\bboth ?)?(?:\bthe ?)?[\"“]?$")
_OPENING = re.compile(
    rf"^(?:(?:which|what)(?: [\w-]+){{0,4}}?(?= (?:{AUXILIARY}|{ENGLISH['words']['verb']}|\w+ed)\b)"
    r"|(?:which|what) \w+|who)\b",
    re.IGNORECASE,
)
_PERSON = ENGLISH["words"]["person"]
_ROLE = re.compile(
    r"\b(?:(?:has|have|had|with) (?:the |an? |their )?(?P<comparative>\w+er )?"
    r"|whose |(?:the|both) (?=\w+ of\b))"
    rf"(?P<role>{_PERSON}|\w+(?= (?:who|that|which)\b)|(?<=whose )\w+)s?\b(?: (?:who|that|which|of)\b)?"
)


@dataclass(frozen=True)
class Sides:
    names: tuple[str, str]
    joint: str  # "or", "and" or "than"
    rest: str  # the question without the names, the role and the words that ask
    role: str | None  # the sides are the holders of this role, such as each project's manager
    wants_yes_or_no: bool
    are_people: bool

    def subject(self, name: str) -> str:
        return f"the {self.role} of {name}" if self.role else name


def sides_of(question: Question) -> Sides | None:
    text = question.text.rstrip("?. ")
    if len(text) > LONGEST_QUESTION:
        return None
    places = [(start, min(end, len(text))) for start, end in name_places(question)]
    for (start, first_end), (second_start, end) in reversed(list(pairwise(places))):
        joint = _JOINT.fullmatch(text, first_end, second_start)
        compared = _COMPARED.fullmatch(text, first_end, second_start)
        if joint or compared:
            if joint and joint["noun"]:  # "the Galway plant or the Porto laboratory"
                first_end, end = joint.end("noun"), end + len(_NOUN.findall(text[end:])[0])
            names = text[start:first_end].strip('"”'), text[second_start:end].strip('"”')
            between = compared["between"] if compared and not joint else ""
            rest = f"{_BEFORE_THE_PAIR.sub('', text[:start])}{between} {text[end:].lstrip(', ')}"
            return _sides(names, joint["joint"] if joint else "than", " ".join(rest.split()), text)
    return None


def _sides(names: tuple[str, str], joint: str, rest: str, question: str) -> Sides:
    wants_yes_or_no = joint != "or" and bool(re.match(rf"(?:{AUXILIARY}) ", question, re.IGNORECASE))
    rest = _OPENING.sub("", rest).strip()
    role = _ROLE.search(rest)
    if role:
        rest = f"{rest[: role.start()]}{role['comparative'] or ''}{rest[role.end() :]}".strip()
    are_people = bool(role and re.fullmatch(_PERSON, role["role"])) or "PERSON" in expected_types(question)
    return Sides(
        names, joint, rest[:1].lower() + rest[1:], role and role["role"], wants_yes_or_no, are_people
    )
