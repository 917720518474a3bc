"""Finds a contract's dates, term, renewal, notice period and governing law, each with its sentence."""

from ...core.contracts import Contract
from ...core.extraction import Kind, Provision
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .terms import Stated, find_terms, with_terms


def find_contract(sentences: list[Sentence], profile: Profile) -> tuple[Contract | None, list[Provision]]:
    if profile.kind is not Kind.CONTRACT:
        return None, []
    body = [sentence for sentence in sentences if sentence.block.role not in (Role.CODE, Role.FURNITURE)]
    text, placed = [each.text for each in body], {each.text: each for each in reversed(body)}
    terms = {"effective": Stated(profile.date, profile.dated_by.text)} if profile.dated_by else {}
    terms |= find_terms(text, profile.date, profile.day_first)
    contract = with_terms(Contract(effective=profile.date), terms)
    if profile.dated_by:
        placed[profile.dated_by.text] = profile.dated_by
    return contract, [Provision(name, placed[each.sentence].cite()) for name, each in terms.items()]
