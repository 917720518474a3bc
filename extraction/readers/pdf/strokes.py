"""Leaves out the words of a page that have a line drawn through them."""

from bisect import bisect_left
from dataclasses import replace

import pypdfium2

from .drawing import Rule, upright
from .lines import Line, Word

# In multiples of the type's size: how far above the baseline a stroke lies, and how far it passes its text.
LOWEST, HIGHEST = 0.16, 0.55
OVERHANG = 1.0


def without_struck(lines: list[Line], rules: list[Rule], characters: pypdfium2.PdfTextPage) -> list[Line]:
    if not rules:
        return lines
    rules = sorted(rules)
    heights = [rule.at for rule in rules]
    kept, follows_struck = [], False
    for line in lines:
        first, last = bisect_left(heights, line.baseline - line.size), bisect_left(heights, line.baseline)
        strokes = [rule for rule in rules[first:last] if _fits_its_text(rule, line)]
        words = (
            _closed_up([_without_struck(each, strokes, characters) for each in line.words])
            if strokes
            else line.words
        )
        if words:
            words[0].follows_struck = follows_struck
            kept.append(Line(tuple(words)) if strokes else line)
        follows_struck = not words
    return kept


def _fits_its_text(rule: Rule, line: Line) -> bool:
    """Whether a line begins and ends with the words that it strikes. A table's runs on past them."""
    crossed = [word for word in line.words if word.left < rule.end and rule.start < word.right]
    if not any(LOWEST < (word.baseline - rule.at) / word.size < HIGHEST for word in crossed):
        return False
    reach = OVERHANG * line.size
    return crossed[0].left - reach < rule.start and rule.end < crossed[-1].right + reach


def _without_struck(word: Word, strokes: list[Rule], characters: pypdfium2.PdfTextPage) -> Word:
    """Drop a word's struck characters, as an old figure and its new one may be one word."""
    if not any(rule.start < word.right and word.left < rule.end for rule in strokes):
        return word
    if any(rule.covers(word.left, word.right) for rule in strokes):
        return replace(word, text="")
    indexes = range(word.start, min(word.start + len(word.text), characters.count_chars()))
    boxes = (upright(word.turns).on_rect(*characters.get_charbox(index)) for index in indexes)
    middles = [(left + right) / 2 for left, _, right, _ in boxes]
    is_kept = [not any(rule.start < middle < rule.end for rule in strokes) for middle in middles]
    return replace(word, text="".join(each for each, stays in zip(word.text, is_kept, strict=False) if stays))


def _closed_up(words: list[Word]) -> list[Word]:
    """Close the gaps of struck words, which would make a table of the sentence."""
    kept: list[Word] = []
    vacant: Word | None = None
    for word in words:
        if vacant and word.left - vacant.right < word.size:
            word = replace(word, left=vacant.left)
        vacant = None
        if word.text:
            kept.append(word)
        elif kept and word.left - kept[-1].right < word.size:
            kept[-1] = replace(kept[-1], right=word.right)
        else:
            vacant = word
    return kept
