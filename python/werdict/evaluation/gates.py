"""The gates: `fail_above` and `fail_if_worse`. Each gives a sentence for each failure."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import TYPE_CHECKING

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
_RATE_LEVEL = 0.95


def above_limit(job: Job, totals: Sequence[Total]) -> Iterator[str]:
    """Yields a message for each system whose rate is above `fail_above`."""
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
    """Yields a message for each way in which a system is worse than the baseline."""
    baseline, lacking = systems[job.baseline], [set(each.lacking) for each in job.pairs.systems]
    for system, absent in zip(systems, lacking, strict=True):
        if system is baseline:
            continue
        for finding in _findings(baseline, system):
            yield f"{system.name} is worse than {baseline.name} in {finding}"
        if job.request.missing == "skip" and (lost := absent - lacking[job.baseline]):
            rows = counted(len(lost), system.row_name)
            yield f"{system.name} lacks {rows} that {baseline.name} has"


def untestable(job: Job, systems: Sequence[System]) -> Iterator[str]:
    """Yields a message for each test with too few pairs or blocks to show any difference.

    Terms, values and failures are named only where the system did worse in them.
    """
    baseline, flag = systems[job.baseline], job.request.caller.spell("fail_if_worse")
    tests = [("", _RATE_LEVEL, set(baseline.blocks or range(len(baseline.scores))))]
    for system in systems:
        for old, new in zip(baseline.secondary, system.secondary, strict=True):
            if new.faults > old.faults:
                units = compress(new.blocks or count(), new.statistic.denominators)
                what = f" in {new.tested}, where {system.name} did worse,"
                tests.append((what, new.level, set(units)))
    noun = baseline.row_name if baseline.blocks is None else "block"
    finer = "" if baseline.blocks is None else ", name a finer {blocks} column"
    remedy = job.request.with_option_names(
        f"score more{finer}, or gate with {{fail_above}} in its place"
    )
    for what, level, labels in tests:
        # Fewer differences than this all fall one way by chance too often.
        if len(labels) < (fewest := math.ceil(1 - math.log2(1 - level))):
            found = f"cannot show a difference{what} on {counted(len(labels), noun)}"
            yield f"{flag} {found}, as a test needs {fewest} or more: {remedy}"


def _findings(baseline: System, system: System) -> Iterator[str]:
    """Yields each rate, secondary metric and group in which `system` is clearly worse."""
    test, old, new = system.test_of_errors, baseline.counts, system.counts
    if system.comparison and system.comparison.verdict == "worse":
        yield f"{system.rate_name}: {_difference(system.comparison)}"
    elif _is_excess(old, new) or (test and test.verdict == "worse"):
        yield f"{system.rate_name}: {_errors(old, new)}"
    for metric in system.secondary:
        test = system.secondary_comparisons.get(metric.key)
        if test and test.verdict == "worse":
            yield f"{metric.tested}: {_difference(test)}"
    for column, groups in baseline.groups.items():
        for label, old in groups.items():
            if column in baseline.groupings:
                # A system's own labels may differ, so the baseline's choose the rows of both.
                new = system.counts[baseline.groupings[column][label]]
            else:
                # Speakers who have no partner are not in the same recordings of both.
                new = old if label is None else system.groups[column].get(label, old)
            if len(new) == len(old) and _is_excess(old, new) and _is_group_worse(old, new):
                yield f"the group {quoted(label or '')} of {quoted(column)}: {_errors(old, new)}"


def _is_excess(old: Scores, new: Scores) -> bool:
    """Returns whether `new` has far more errors than `old`, as a factor and as a count."""
    least = _EXCESS_WORDS if new.options.is_by_word else _EXCESS_CHARACTERS
    return new.errors >= max(_EXCESS_FACTOR * old.errors, old.errors + least)


def _is_group_worse(old: Scores, new: Scores) -> bool:
    """Tests a group by pair, with the bootstrap and with Student's t.

    In a small group a few failed pairs hold most errors, and there the bootstrap alone calls an
    equal system worse twice as often as its level says.
    """
    from werdict.evaluation.secondary import STRICT_LEVEL
    from werdict.scoring import comparison, student

    statistics, level = (old._as_statistic(), new._as_statistic()), STRICT_LEVEL
    if len(new) < 2 or comparison.paired_test(statistics, None, level=level).verdict != "worse":
        return False
    changes = new.per_pair.errors - old.per_pair.errors
    t = student.quantile((1 - level) / 2, len(new) - 1)
    return bool(changes.mean() > t * changes.std(ddof=1) / len(new) ** 0.5)


def _difference(test: Comparison) -> str:
    """Formats a test's difference and interval, in percentage points."""
    interval = f"{100 * test.level:g}% interval {100 * test.low:+.2f} to {100 * test.high:+.2f}"
    return f"{100 * test.difference:+.2f} points, {interval}"


def _errors(old: Scores, new: Scores) -> str:
    """Formats the new rate and error count against the old."""
    errors = f"{new.errors:,} errors against {old.errors:,}"
    has_rates = old.reference_length and new.reference_length
    return f"{new.rate:.2%} against {old.rate:.2%}, or {errors}" if has_rates else errors
