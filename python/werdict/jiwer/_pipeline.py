"""Runs each side's transform, handing its closing steps to the core as a way of splitting."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from werdict._core import DefaultPipelines, Pipeline, Texts, Tokens
from werdict._support.columns import Side, is_column, read_texts, read_values
from werdict.jiwer import transforms as tr
from werdict.jiwer.transformations import cer_default, wer_default

Transform = Callable[[Any], Any]
Separators = Literal["space", "ascii"]

Prepared = tuple[Any, Any, Pipeline | None]
"""The two sides, as texts with the core's pipeline that splits them, or else as `Tokens`."""

_Plan = tuple[list[Transform], list[Transform], Pipeline | None]

_SPACING = {"tokens_to_remove": list(tr.ASCII_SPACES), "replace_token": " "}


class NotAStringError(TypeError, AttributeError):
    """A text is not a string. jiwer raises either base class, depending on its first transform."""


def prepare(
    reference: Any, hypothesis: Any, reference_transform: Transform, hypothesis_transform: Transform
) -> Prepared:
    """Transforms both sides into the arguments of the core's counting functions.

    Nothing in the result changes if the caller later edits the input.
    """
    if split := DEFAULTS.split(reference_transform, hypothesis_transform):
        if type(reference) is type(hypothesis) is str:
            return reference, hypothesis, split
        if type(reference) is type(hypothesis) is list:
            return (
                _checked_texts(reference, "reference"),
                _checked_texts(hypothesis, "hypothesis"),
                split,
            )
    plan = _plan(reference_transform)
    references, reference_split = _run(plan, reference, "reference")
    if hypothesis_transform is not reference_transform:
        plan = _plan(hypothesis_transform)
    hypotheses, hypothesis_split = _run(plan, hypothesis, "hypothesis")
    if reference_split is not None and reference_split is hypothesis_split:
        return references, hypotheses, reference_split
    references = _encode(references, reference_split, "reference")
    return references, _encode(hypotheses, hypothesis_split, "hypothesis"), None


def _run(plan: _Plan, values: Any, side: Side) -> tuple[Any, Pipeline | None]:
    """Runs a plan on one side.

    Returns texts and the pipeline that splits them, or else the whole transform's result and
    `None`.
    """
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
    """Returns one side as a string or `Texts`, or raises `NotAStringError`."""
    if type(values) is list and len(values) == 1 and type(values[0]) is str:
        return values[0]
    try:
        # jiwer takes no texts for one empty text.
        return read_texts(values, side) or ""
    except TypeError as error:
        raise NotAStringError(*error.args) from None


def _encode(values: Any, split: Pipeline | None, side: Side) -> Tokens:
    """Converts one transformed side to `Tokens`, splitting it first if `split` is given."""
    if split is not None:
        return split.encode(values, side)
    advice = (
        f"each {side} must be a list of strings: end the transform with "
        "ReduceToListOfListOfWords or ReduceToListOfListOfChars"
    )
    if not isinstance(values, list) or not all(isinstance(tokens, list) for tokens in values):
        raise ValueError(f"After applying the transformation, {advice}")
    try:
        return Tokens.from_lists(values)
    except TypeError as error:
        raise ValueError(f"After applying the transformation, {error}: {advice}") from None


def _plan(transform: Transform) -> _Plan:
    """Splits a transform into steps for Python, closing steps, and a core pipeline for those.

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
    """Returns a transform's steps, with nested `Compose`s expanded."""
    if type(transform) is not tr.Compose:
        return [transform]
    steps = list(transform.transforms)
    if tr.Compose in map(type, steps):
        return [inner for step in steps for inner in _flatten(step)]
    return steps


def _splitting(step: Transform) -> tuple[Literal["word", "char"], Separators] | None:
    """Returns the unit and separators of an unmodified built-in splitting step, or `None`."""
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
) -> Pipeline:
    """Returns the core's pipeline for these closing steps."""
    return Pipeline.exact(unit, separators=separators, collapse=collapse, strip=strip)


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
