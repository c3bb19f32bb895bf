"""Runs each side's transform, handing its closing steps to the core as a way of splitting."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from werdict._core import DefaultPipelines, Lexicon, Split, Texts, TokenRows
from werdict._support.columns import Side, is_column, read_texts, read_values
from werdict.jiwer import transforms as tr
from werdict.jiwer.transformations import cer_default, wer_default

Transform = Callable[[Any], Any]
Separators = Literal["space", "ascii", "unicode"]

Prepared = tuple[Any, Any, Any, Any]
"""The two sides, then a `Split` if they are texts, then a `Lexicon` if they are `TokenRows`."""

_Plan = tuple[list[Transform], list[Transform], Split | None]

_SPACING = {"tokens_to_remove": list(tr.ASCII_SPACES), "replace_token": " "}


class NotAStringError(TypeError, AttributeError):
    """jiwer raises one or the other, depending on its first transform."""


def prepare(
    reference: Any, hypothesis: Any, reference_transform: Transform, hypothesis_transform: Transform
) -> Prepared:
    """Nothing in the result changes if the caller later edits the input."""
    if split := DEFAULTS.split(reference_transform, hypothesis_transform):
        if type(reference) is type(hypothesis) is str:
            return reference, hypothesis, split, None
        if type(reference) is type(hypothesis) is list:
            return (
                _checked_texts(reference, "reference"),
                _checked_texts(hypothesis, "hypothesis"),
                split,
                None,
            )
    plan = _plan(reference_transform)
    said, said_split = _run(plan, reference, "reference")
    if hypothesis_transform is not reference_transform:
        plan = _plan(hypothesis_transform)
    heard, heard_split = _run(plan, hypothesis, "hypothesis")
    if said_split is not None and said_split is heard_split:
        return said, heard, said_split, None
    lexicon = Lexicon()
    said = _encode(lexicon, said, said_split, "reference")
    return said, _encode(lexicon, heard, heard_split, "hypothesis"), None, lexicon


def _run(plan: _Plan, values: Any, side: Side) -> tuple[Any, Split | None]:
    """Texts and how to split them, or else whatever the whole transform gives."""
    steps, closing, split = plan
    if isinstance(values, str):
        values = [values]
    elif not isinstance(values, list) and is_column(values):
        if split is not None and not steps:
            return _checked_texts(values, side), split
        values = read_values(values, f"the {side} side")
    for step in steps:
        values = step(values)
    if split is not None and isinstance(values, (str, list)):
        return _checked_texts(values, side), split
    return tr.Compose(closing)(values), None


def _checked_texts(values: Any, side: Side) -> str | Texts:
    if type(values) is list and len(values) == 1 and type(values[0]) is str:
        return values[0]
    try:
        # jiwer takes no texts for one empty text.
        return read_texts(values, side) or ""
    except TypeError as error:
        raise NotAStringError(*error.args) from None


def _encode(lexicon: Lexicon, values: Any, split: Split | None, side: Side) -> TokenRows:
    if split is not None:
        return lexicon.encode(values, split, side)
    advice = (
        f"each {side} must be a list of strings: end the transform with "
        "ReduceToListOfListOfWords or ReduceToListOfListOfChars"
    )
    if not isinstance(values, list) or not all(isinstance(tokens, list) for tokens in values):
        raise ValueError(f"After applying the transformation, {advice}")
    try:
        return lexicon.encode_lists(values)
    except TypeError as error:
        raise ValueError(f"After applying the transformation, {error}: {advice}") from None


def _plan(transform: Transform) -> _Plan:
    """The steps to run in Python, the closing steps, and the `Split` that does the same as those.

    Only built-in steps, exactly as they were made, are closing steps: no override is skipped.
    """
    steps = _flatten(transform)
    if not steps or (splitting := _splitting(steps[-1])) is None:
        return steps, [], None
    unit, separators = splitting
    collapse = strip = False
    kept = len(steps) - 1
    while kept:
        step = steps[kept - 1]
        if type(step) is tr.RemoveMultipleSpaces and not vars(step):
            collapse = True
        elif type(step) is tr.Strip and not vars(step):
            strip = True
        elif type(step) is tr.RemoveWhiteSpace and vars(step) == _SPACING:
            separators = "ascii" if separators == "space" else separators
        else:
            break
        kept -= 1
    return steps[:kept], steps[kept:], _split(unit, separators, collapse, strip)


def _flatten(transform: Transform) -> list[Transform]:
    if type(transform) is not tr.Compose:
        return [transform]
    steps = list(transform.transforms)
    if tr.Compose in map(type, steps):
        return [inner for step in steps for inner in _flatten(step)]
    return steps


def _splitting(step: Transform) -> tuple[Literal["word", "char"], Separators] | None:
    if type(step) is tr.ReduceToListOfListOfChars and not vars(step):
        return "char", "space"
    if type(step) is tr.ReduceToListOfListOfWords and len(vars(step)) == 1:
        if isinstance(step.word_delimiter, tr.AnyAsciiSpace):
            return "word", "ascii"
        if step.word_delimiter == " ":
            return "word", "space"
    return None


@cache
def _split(
    unit: Literal["word", "char"], separators: Separators, collapse: bool, strip: bool
) -> Split:
    return Split(unit, separators=separators, collapse=collapse, strip=strip, nfc=False)


DEFAULTS = DefaultPipelines(
    [
        (
            pipeline,
            _plan(pipeline)[2],
            [vars(pipeline), pipeline.transforms, *map(vars, pipeline.transforms)],
        )
        for pipeline in (wer_default, cer_default)
    ]
)
