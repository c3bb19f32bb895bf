"""Everything that was read for a request, ready to be scored."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from werdict._support.alternatives import Alternatives, flatten
from werdict.evaluation import inputs
from werdict.evaluation.meetings import Meetings, metric_of, notes_on_speakers
from werdict.evaluation.request import Request
from werdict.evaluation.scoring_options import normalized, read_options
from werdict.preprocessing.options import Options
from werdict.readers import Paired
from werdict.readers.messages import InputError, counted, listed, quoted

_NUMPY_BYTES = 110 << 20


class Job(NamedTuple):
    """A request with its inputs read and paired, ready to be scored."""

    request: Request
    pairs: Paired
    options: list[Options]
    """Those of each rate, the main one first."""
    meetings: Meetings | None
    baseline: int
    notes: list[str]
    """What was left out or regrouped, which a summary says among its own lines."""
    unskipped: Job | None = None
    """Under `skip_empty`, the same job with all its pairs."""

    def warnings(self) -> list[str]:
        """Returns the warnings to show, whatever output was asked for."""
        return self.pairs.notes + (self.meetings.notes if self.meetings else [])

    @property
    def skipped(self) -> int:
        """How many pairs `skip_empty` left out."""
        return len((self.unskipped or self).pairs.references) - len(self.pairs.references)


def read_job(request: Request) -> Job:
    """Reads and pairs the inputs of a request."""
    options = read_options(request)
    references, hypotheses = inputs.read_inputs(request)
    sides, meetings = [references[0], *hypotheses], None
    if metric := metric_of(request, sides):
        check_room_for_numpy()
        meetings = Meetings(request, metric, sides)
        pairs = meetings.paired()
    else:
        # The rows' own languages are not known yet, so every letter counts.
        known = (
            [replace(each, language="mul") for each in options] if request.language_col else options
        )
        pairs = inputs.read_pairs(request, (references, hypotheses), partial(_forms, known))
        pairs.notes.extend(notes_on_speakers(request, sides))
    pairs, notes = inputs.named(pairs, request), []
    if pairs.incomplete:
        fate = "left out" if request.missing == "skip" else "scored as empty there"
        rows = counted(pairs.incomplete, "recording" if metric else "utterance")
        notes.append(f"{rows} missing from a side: {fate}")
    options = _with_languages(options, pairs, request)
    job = Job(request, pairs, options, meetings, _baseline(pairs, request), notes)
    if request.skip_empty:
        job = _without_empty(job)
        notes.append(f"{counted(job.skipped, 'utterance')} with an empty reference: left out")
    notes += inputs.notes_on_lost_groups(job.pairs, request)
    return job


def check_room_for_numpy() -> None:
    """Raises `MemoryError` if NumPy could not load. Its BLAS would exit with 1, as gates do."""
    if "numpy" not in sys.modules:
        bytes(_NUMPY_BYTES)  # The pages are reserved, and never touched.


def _forms(options: Sequence[Options], texts: list[str]) -> list[Any]:
    """Returns each text under every normalizer."""
    return list(zip(*(normalized(texts, each) for each in options), strict=True))


def _with_languages(options: list[Options], pairs: Paired, request: Request) -> list[Options]:
    """Returns the options with each row's language, if the request names a column of them."""
    if request.language_col is None:
        return options
    languages = inputs.read_languages(pairs, request, request.language_col)
    return [replace(each, language=languages) for each in options]


def _baseline(pairs: Paired, request: Request) -> int:
    """Returns the place of the system that the others are tested against."""
    names, wanted = [system.name for system in pairs.systems], request.baseline
    request.refuse(
        {"{fail_if_worse} needs two or more systems": request.fail_if_worse and len(names) < 2}
    )
    request.refuse({"{suspects} needs three or more systems": request.suspects and len(names) < 3})
    paths = [each.name for each in request.hypotheses]
    if wanted in names or wanted is None:
        return 0 if wanted is None else names.index(wanted)
    if wanted in paths and len(paths) == len(names):
        return paths.index(wanted)
    option = request.caller.spell("baseline")
    raise InputError(f"{option}: there is no system {quoted(wanted)}; choose from {listed(names)}")


def _without_empty(job: Job) -> Job:
    """Leaves out the pairs whose reference has no token under the main normalizer."""
    texts = normalized(list(map(_all_words, job.pairs.references)), job.options[0])
    kept = [row for row, text in enumerate(texts) if text]
    job.request.refuse({"{skip_empty} leaves nothing to score: every reference is empty": not kept})
    pairs = inputs.without_rows(job.pairs, kept, [row for row, it in enumerate(texts) if not it])
    options = _with_languages(job.options, pairs, job.request)
    return job._replace(pairs=pairs, options=options, unskipped=job)


def _all_words(reference: Any) -> str:
    """Joins all the wordings of a reference that has several."""
    pieces = flatten(reference) if isinstance(reference, Alternatives) else reference
    return pieces if isinstance(pieces, str) else " ".join(p for p in pieces if isinstance(p, str))
