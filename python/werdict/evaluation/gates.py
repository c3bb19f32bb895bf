"""The gates: `fail_above` and `fail_if_worse`. Each gives a sentence for each failure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

from werdict.evaluation import inputs
from werdict.evaluation.job import Job
from werdict.evaluation.totals import Total
from werdict.readers.messages import counted, quoted

if TYPE_CHECKING:
    from werdict.evaluation.systems import System
    from werdict.scoring import Comparison, Scores

# Errors are in excess at this many times the baseline's, and so many words or characters more.
_EXCESS_FACTOR = 1.5
_EXCESS_WORDS = 20
_EXCESS_CHARACTERS = 100
# Five differences all fall one way by chance more than once in twenty times.
_FEWEST_UNITS = 6


def above_limit(job: Job, totals: Sequence[Total]) -> Iterator[str]:
    request, limit = job.request, job.request.fail_above
    # If the baseline were judged, a good system could not replace a bad one.
    spares_baseline = len(totals) > 1 and (request.baseline is not None or request.fail_if_worse)
    for place, total in enumerate(totals):
        if limit is None or (spares_baseline and place == job.baseline):
            continue
        # The arithmetic is exact, so that a rate on the limit passes.
        if total.errors <= limit * max(total.reference_length, 1):
            continue
        if not total.reference_length:
            yield f"{total.name} has {counted(total.errors, 'insertion')}, and nothing was said"
            continue
        digits = next(n for n in count(2) if n > 14 or round(total.rate, n + 2) > float(limit))
        most = f"{(limit * 100).normalize():f}%"
        yield f"the rate of {total.name} is {total.rate:.{digits}%}, above {most}"


def regressions(job: Job, systems: Sequence[System]) -> Iterator[str]:
    baseline, lacking = systems[job.baseline], inputs.lacking(job.pairs)
    for system, absent in zip(systems, lacking, strict=True):
        if system is baseline:
            continue
        for finding in _findings(baseline, system):
            yield f"{system.name} is worse than {baseline.name} in {finding}"
        if job.request.missing == "skip" and (lost := absent - lacking[job.baseline]):
            rows = counted(len(lost), system.row_name)
            yield f"{system.name} lacks {rows} that {baseline.name} has"


def why_undecided(job: Job, system: System) -> str | None:
    """Says so if no test could have shown a difference, however large."""
    units = len(system.scores) if system.blocks is None else len(set(system.blocks))
    if units >= _FEWEST_UNITS:
        return None
    noun = system.row_name if system.blocks is None else "block"
    advice = "score more" if system.blocks is None else "score more, name a finer {blocks} column"
    return job.request.worded(
        f"{{fail_if_worse}} cannot show a difference on {counted(units, noun)}, as a test needs "
        f"{_FEWEST_UNITS} or more: {advice}, or gate with {{fail_above}} in its place"
    )


def _findings(baseline: System, system: System) -> Iterator[str]:
    if system.comparison and system.comparison.verdict == "worse":
        yield f"{system.rate_name}: {_difference(system.comparison)}"
    elif _is_excess(baseline.counts, system.counts):
        yield f"{system.rate_name}: {_errors(baseline.counts, system.counts)}"
    for metric in system.secondary:
        test = system.secondary_comparisons.get(metric.key)
        if test and test.verdict == "worse":
            yield f"{metric.tested}: {_difference(test)}"
    for column, grouping in baseline.groupings.items():
        for label, rows in grouping.items():
            old, new = baseline.counts[rows], system.counts[rows]
            if _is_excess(old, new) and _is_group_worse(old, new):
                yield f"the group {quoted(label or '')} of {quoted(column)}: {_errors(old, new)}"


def _is_excess(old: Scores, new: Scores) -> bool:
    least = _EXCESS_WORDS if new.options.is_by_word else _EXCESS_CHARACTERS
    return new.errors >= max(_EXCESS_FACTOR * old.errors, old.errors + least)


def _is_group_worse(old: Scores, new: Scores) -> bool:
    """Tests a group by pair, with the bootstrap and with Student's t.

    In a small group a few failed pairs hold most errors, and there the bootstrap alone calls an
    equal system worse twice as often as its level says.
    """
    from werdict.evaluation.secondary import STRICT_LEVEL
    from werdict.scoring import compare, student

    if len(new) < 2 or compare(old, new, level=STRICT_LEVEL).verdict != "worse":
        return False
    changes = new.per_pair.errors - old.per_pair.errors
    t = student.quantile((1 - STRICT_LEVEL) / 2, len(new) - 1)
    return bool(changes.mean() > t * changes.std(ddof=1) / len(new) ** 0.5)


def _difference(test: Comparison) -> str:
    interval = f"{100 * test.level:g}% interval {100 * test.low:+.2f} to {100 * test.high:+.2f}"
    return f"{100 * test.difference:+.2f} points, {interval}"


def _errors(old: Scores, new: Scores) -> str:
    errors = f"{new.errors:,} errors against {old.errors:,}"
    has_rates = old.reference_length and new.reference_length
    return f"{new.rate:.2%} against {old.rate:.2%}, or {errors}" if has_rates else errors
