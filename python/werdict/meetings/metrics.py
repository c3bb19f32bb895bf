"""The metrics. Each reads its two sides, pairs their recordings and scores them."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence

from werdict.meetings.by_segment import score_by_segment
from werdict.meetings.by_speaker import score_by_speaker
from werdict.meetings.corpus import Recordings, Uem, pair_recordings, read_spans
from werdict.meetings.scores import MeetingScores, ScoresWithNotes
from werdict.meetings.side import MeetingSide, Transcript, read_side
from werdict.meetings.task import DEFAULT_COLLAR, SpeakerMap, Task
from werdict.preprocessing.options import Costs, Normalize, Options, Unit
from werdict.readers.pairing import Missing


def tcpwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    collar: float = DEFAULT_COLLAR,
    speaker_map: SpeakerMap | None = None,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns tcpWER, which asks who said what, and when.

    Speakers are paired one to one so that the errors are fewest, and two words may pair only if
    they are within `collar` of each other.

    Args:
        reference: A file or a folder, a list of SegLST dicts, or a data frame with those columns:
            `session_id`, `speaker`, `start_time`, `end_time` and `words`.
        hypothesis: The same.
        collar: In seconds.
        speaker_map: `{recording: {hypothesis speaker: reference speaker}}`, in place of the best
            pairing.
        uem: A UEM file, or each recording's spans. Only segments that touch a span are scored.
        unit: As for `score()`, as are `normalize`, `language`, `replacements` and `threads`.
        missing: For a recording on one side only: `"error"`, `"empty"` or `"skip"`.
    """
    options = Options.of(locals())
    task = Task("tcpwer", options, read_spans(uem), collar=collar, speaker_map=speaker_map)
    return _score(reference, hypothesis, task, missing)


def cpwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    speaker_map: SpeakerMap | None = None,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns cpWER, which asks who said what. It is `tcpwer` without the times."""
    options = Options.of(locals())
    task = Task("cpwer", options, read_spans(uem), speaker_map=speaker_map)
    return _score(reference, hypothesis, task, missing)


def tcorcwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    collar: float = DEFAULT_COLLAR,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns the exact tcORC-WER, which asks what was said and when, whoever said it.

    Each reference segment goes, whole, to the hypothesis speaker with whom the errors are fewest.
    The arguments are those of `tcpwer`.
    """
    options = Options.of(locals())
    task = Task("tcorcwer", options, read_spans(uem), collar=collar)
    return _score(reference, hypothesis, task, missing)


def orcwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    exact: bool | None = None,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns ORC-WER, which is `tcorcwer` without the times.

    The value is exact for a short recording with few speakers, and otherwise a greedy upper bound;
    `is_exact` says which. `exact=True` refuses to give a bound, and `exact=False` always does.
    """
    options = Options.of(locals())
    task = Task("orcwer", options, read_spans(uem), exact=exact)
    return _score(reference, hypothesis, task, missing)


def ditcpwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    collar: float = DEFAULT_COLLAR,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns the exact DI-tcpWER, which is `tcpwer` with every speaker label put right.

    Each hypothesis segment goes, whole, to the reference speaker with whom the errors are fewest.
    Cutting the hypothesis finer lowers it, so it cannot rank systems.
    """
    options = Options.of(locals())
    task = Task("ditcpwer", options, read_spans(uem), collar=collar)
    return _score(reference, hypothesis, task, missing)


def dicpwer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    exact: bool | None = None,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns DI-cpWER, which is `ditcpwer` without the times. `exact` is as for `orcwer`."""
    options = Options.of(locals())
    task = Task("dicpwer", options, read_spans(uem), exact=exact)
    return _score(reference, hypothesis, task, missing)


def wder(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    speaker_map: SpeakerMap | None = None,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns the word diarization error rate: the share of paired words with the wrong speaker.

    In the result, `hits` are the paired words with the right speaker, and `substitutions` and
    `errors` the others. The arguments are those of `tcpwer`.
    """
    options = Options.of(locals())
    task = Task("wder", options, read_spans(uem), speaker_map=speaker_map)
    return _score(reference, hypothesis, task, missing)


def segment_wer(
    reference: Transcript,
    hypothesis: Transcript,
    *,
    costs: Costs = "unit",
    optional_words: bool = False,
    fragments: bool = False,
    uem: Uem = None,
    unit: Unit | None = None,
    normalize: Normalize = None,
    language: str | None = None,
    replacements: Mapping[str, str] | None = None,
    missing: Missing = "error",
    threads: int | None = None,
) -> MeetingScores:
    """Returns the WER of timed words cut at the reference's segments, as sclite's for an STM.

    The other arguments are those of `tcpwer`.

    Args:
        costs: `"sclite"` gives sclite's counts.
        optional_words: A word in round brackets may be left out, and is then a hit: sclite's `-D`.
        fragments: `th-` and `-ing` match any word that begins or ends so: sclite's `-F`.
    """
    options = Options.of(locals())
    task = Task(
        "segment_wer", options, read_spans(uem), optional_words=optional_words, fragments=fragments
    )
    return _score(reference, hypothesis, task, missing)


def _score(
    reference: Transcript, hypothesis: Transcript, task: Task, missing: Missing
) -> MeetingScores:
    """Reads both sides, scores them as `task` asks, and issues the notes as warnings."""
    notes: list[str] = []
    sides = read_side(reference, "reference", notes), read_side(hypothesis, "hypothesis", notes)
    found = score_system(sides, 1, pair_recordings(sides, missing), task, missing)
    for note in dict.fromkeys(notes + found.notes):
        warnings.warn(note, stacklevel=3)
    return found.scores


def score_system(
    sides: Sequence[MeetingSide], system: int, recordings: Recordings, task: Task, missing: Missing
) -> ScoresWithNotes:
    """Scores `sides[system]` against the reference, which is the first."""
    both = sides[0], sides[system]
    numbers = recordings.numbers[0], recordings.numbers[system]
    both[1].segments.refuse_choices()
    if task.metric.is_by_segment:
        found = score_by_segment(both, recordings.names, numbers, task, missing)
    else:
        found = score_by_speaker(both, recordings.names, numbers, task)
    return found._replace(notes=recordings.notes + found.notes)
