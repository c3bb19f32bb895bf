"""The JSON that recognizers and speech services return for one recording."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, NamedTuple

from werdict.readers.columns import ID, fold, names_of
from werdict.readers.joining import joined_as_cut
from werdict.readers.json_paths import Found, every, first, walk
from werdict.readers.messages import quoted
from werdict.readers.segments import Segments
from werdict.readers.source import Source
from werdict.readers.times import later, seconds


class Layout(NamedTuple):
    """Where a result keeps things. Each is a path, or several with `|` between, tried in turn."""

    name: str
    signs: tuple[str, ...]
    """A result in this layout has something at each of these."""
    pieces: str
    """The words or the phrases."""
    transcript: str = ""
    """The text as the service wrote it, whole or in parts."""
    root: str = ""
    """Where the result is, if it comes wrapped in a job."""
    text: str = "text"
    start: str = "start"
    end: str = "end"
    duration: str = ""
    per_second: int = 1
    speaker: str = "speaker"
    """This and `channel` may belong to an object around the piece."""
    channel: str = "channel"
    words: str = ""
    """A phrase's words, whose fields are named as its own are."""
    turns: str = ""
    """Spans with a speaker, where the pieces themselves have none."""


_GOOGLE = "results[].alternatives[0]"

LAYOUTS = (
    Layout(
        "Deepgram",
        ("results.channels",),
        "results.channels[].alternatives[0].words[]",
        "results.channels[].alternatives[0].transcript",
        text="punctuated_word|word",
    ),
    Layout(
        "Amazon",
        ("results.transcripts",),
        "results.items[]|results.channel_labels.channels[].items[]",
        "results.transcripts[].transcript",
        text="alternatives[0].content",
        start="start_time",
        end="end_time",
        speaker="speaker_label",
        channel="channel_label",
        turns="results.speaker_labels.segments[]",
    ),
    Layout(
        "Azure",
        ("combinedRecognizedPhrases|recognizedPhrases",),
        "recognizedPhrases[]",
        "combinedRecognizedPhrases[].display",
        text="nBest[0].display|displayText|word",
        start="offsetInTicks",
        duration="durationInTicks",
        per_second=10**7,
        words="nBest[0].displayWords[]|nBest[0].words[]",
    ),
    Layout(
        "Azure",
        ("combinedPhrases",),
        "phrases[]",
        "combinedPhrases[].text",
        start="offsetMilliseconds|offset",
        duration="durationMilliseconds|duration",
        per_second=1000,
        words="words[]",
    ),
    Layout("Azure", ("RecognitionStatus",), "", "DisplayText|NBest[0].Display"),
    Layout(
        "Speechmatics",
        ("results", "results[].alternatives[0].content|metadata.transcription_config|job.id"),
        "results[]",
        text="alternatives[0].content|written_form[0].alternatives[0].content",
        start="start_time",
        end="end_time",
        speaker="alternatives[0].speaker",
    ),
    Layout(
        "Rev", ("monologues",), "monologues[].elements[]", text="value", start="ts", end="end_ts"
    ),
    Layout(
        "IBM",
        (f"result_index|{_GOOGLE}.timestamps|results[].final",),
        f"{_GOOGLE}.timestamps[]",
        f"{_GOOGLE}.transcript",
        root="results[]",
        text="0",
        start="1|from",
        end="2",
        turns="speaker_labels[]",
    ),
    Layout(
        "Google",
        ("results[].alternatives|totalBilledTime|total_billed_time|metadata.totalBilledDuration",),
        f"{_GOOGLE}.words[]",
        f"{_GOOGLE}.transcript",
        root="response|results.*.transcript|results.*.inlineResult.transcript",
        text="word",
        start="startTime|start_time|startOffset|start_offset",
        end="endTime|end_time|endOffset|end_offset",
        speaker="speakerLabel|speaker_label|speakerTag|speaker_tag",
        channel="channelTag|channel_tag",
    ),
    Layout(
        "Whisper", ("segments[].text",), "segments[]", "text", text="text|word", words="words[]"
    ),
    Layout(
        "whisper.cpp",
        ("transcription[]|systeminfo",),
        "transcription[]",
        start="offsets.from",
        end="offsets.to",
        per_second=1000,
    ),
    Layout("Transformers", ("chunks",), "chunks[]", "text", start="timestamp.0", end="timestamp.1"),
    Layout(
        "ElevenLabs",
        ("text", "words[].type|language_probability"),
        "words[]",
        "text",
        root="transcripts[]",
        speaker="speaker_id",
        channel="channel_index",
    ),
    Layout(
        "AssemblyAI",
        ("text", "words", "status|audio_url|audio_duration|utterances|words[].confidence"),
        "words[]",
        "text",
        per_second=1000,
    ),
    Layout("Whisper", ("segments",), "segments[]", "text"),
)
# Any other object with a text is one too, unless an id shows it to be a row of a table.
_PLAIN = Layout("text", ("text",), "words[]|result[]", "text", text="word|text")

_ERRORS = "error|err_msg|err_code|failure_detail|failure|FailureReason|errors|detail|job.errors"
_STATUSES = "status|job.status|TranscriptionJob.TranscriptionJobStatus|RecognitionStatus"
_UNFINISHED = {
    *("error", "failed", "failure", "rejected", "expired", "deleted", "canceled", "cancelled"),
    *("queued", "waiting", "notstarted", "processing", "running", "in_progress"),
}


def refuse_failed_job(source: Source, content: dict[str, Any]) -> None:
    """A job that failed has no transcript, and must not be scored as silence."""
    error, status = first(content, _ERRORS), first(content, _STATUSES)
    error = error or next((value for value, _ in walk(content, "results.*.error")), None)
    if content.keys() >= {"code", "message"}:
        error = error or content["message"]
    if error and isinstance(error, (str, dict, list)):
        raise source.error(f"the job failed: {quoted(str(first(error, 'message') or error))}")
    if fold(status) in _UNFINISHED or content.get("done") is False:
        raise source.error(
            f"the job failed or is not finished: its status is {status or 'running'!r}"
        )


@dataclass(slots=True)
class _Piece:
    text: str
    start: float | None
    end: float | None
    speaker: str | None
    channel: str | None
    words: list[_Piece]


def read_result(source: Source, content: dict[str, Any]) -> Segments | None:
    """A row for each phrase, or else for each word. `None` if no layout fits."""
    if content == {"results": []}:
        return Segments(source.name, [], continuous=True)
    is_row = names_of(ID) & set(map(fold, content)) or not isinstance(content.get("text"), str)
    for layout in LAYOUTS if is_row else (*LAYOUTS, _PLAIN):
        wrapped = [value for value, _ in every(content, layout.root)]
        for roots in (wrapped, [content]):
            if roots and all(every(root, signs) for root in roots for signs in layout.signs):
                source.reading.format = "json" if layout is _PLAIN else f"json ({layout.name})"
                return _segments(source, layout, roots)
    return None


def _segments(source: Source, layout: Layout, roots: list[Any]) -> Segments:
    parts = [value for root in roots for value, outer in _final(every(root, layout.transcript))]
    if not all(isinstance(part, str) for part in parts):
        raise source.error(f"the text at {quoted(layout.transcript)} is null, or is no string")
    pieces = [piece for root in roots for piece in _pieces(source, layout, root, bool(parts))]
    texts = [piece.text for piece in pieces]
    transcript: str | None = str(joined_as_cut(parts or texts))
    if len({piece.channel for piece in pieces}) > 1 and all(it.start is not None for it in pieces):
        # The channels' transcripts follow one another, but a reference follows the conversation.
        transcript = None
    elif layout.name == "whisper.cpp" and any(text.startswith(" ") for text in texts):
        transcript = "".join(texts)
    if not pieces and transcript:
        pieces = [_Piece(transcript, None, None, None, None, [])]
    segments = _as_segments(source, pieces)
    segments.transcript = transcript
    if words := [word for piece in pieces for word in piece.words]:
        segments.words = _as_segments(source, words)
        owners = [row for row, piece in enumerate(pieces) for _ in piece.words]
        segments.words.columns = {"segment": owners}
    return segments


def _as_segments(source: Source, pieces: list[_Piece]) -> Segments:
    def column(name: str) -> list[Any] | None:
        values = [getattr(piece, name) for piece in pieces]
        return None if values.count(None) == len(values) else values

    return Segments(
        source.name,
        [piece.text for piece in pieces],
        channel=column("channel"),
        speaker=column("speaker"),
        start=column("start"),
        end=column("end"),
        continuous=True,
    )


def _final(found: list[Found]) -> list[Found]:
    """Without the interim results that a later one replaces."""
    return [
        (value, outer)
        for value, outer in found
        if all(it.get("final") is not False for it in outer)
    ]


def _pieces(source: Source, layout: Layout, root: Any, has_transcript: bool) -> list[_Piece]:
    found = _final(every(root, layout.pieces))
    if layout.name == "Google":
        found = _without_repeats(layout, found)
    tracks = [id(track) for track, _ in walk(root, "results.channels[]")]
    pieces: list[_Piece] = []
    # Whether a space has been given since the last piece, and whether that piece holds the next.
    is_spaced, is_open = True, False
    for item, outer in found:
        text, kind = first(item, layout.text), first(item, "type")
        if not isinstance(text, str):
            if has_transcript or kind == "speaker_change" or first(item, "nBest") == []:
                continue
            raise source.error(f"one of {quoted(layout.pieces)} has no {quoted(layout.text)}")
        if kind and not text.strip():
            is_spaced, is_open = True, False
            continue
        side = "none"
        if kind in ("punctuation", "punct"):
            side = first(item, "attaches_to") or ("next" if is_spaced else "previous")
        elif text.strip() and not any(map(str.isalnum, text)) and not text[0].isspace():
            side = "previous" if pieces and pieces[-1].text.startswith(" ") else "none"
        piece = _piece(layout, text, item, outer)
        if len(tracks) > 1:
            piece.channel = str(tracks.index(id(outer[2])))
        if pieces and (is_open or side in ("previous", "both")):
            pieces[-1].text += text
            if side == "none":
                pieces[-1].end = piece.end
        else:
            pieces.append(piece)
        is_spaced = text[-1:].isspace()
        is_open = side in ("next", "both") and not is_spaced
    _name_speakers(layout, root, pieces)
    return pieces


def _piece(layout: Layout, text: str, item: Any, outer: tuple[Any, ...]) -> _Piece:
    def label(paths: str) -> str | None:
        values = (first(holder, paths) for holder in (item, *reversed(outer)))
        return next(
            (str(value) for value in values if type(value) in (str, int) and value != ""), None
        )

    start = seconds(first(item, layout.start), layout.per_second)
    if layout.duration:
        end = later(start, seconds(first(item, layout.duration), layout.per_second))
    else:
        end = seconds(first(item, layout.end), layout.per_second)
    if start is None and end is not None and layout.name == "Google":
        start = 0.0  # Protocol buffers leave out a zero.
    words = [
        _piece(layout._replace(words=""), spelling, word, (*outer, item))
        for word, _ in every(item, layout.words)
        if isinstance(spelling := first(word, layout.text), str)
    ]
    return _Piece(text, start, end, label(layout.speaker), label(layout.channel), words)


def _without_repeats(layout: Layout, words: list[Found]) -> list[Found]:
    """With speakers on, Google's last result has the words of the whole recording again."""
    last = [found for found in words if found[1][-1] is words[-1][1][-1]]
    if not last or not first(last[0][0], layout.speaker):
        return words
    fields = layout.text, layout.start
    starts_over = all(first(last[0][0], paths) == first(words[0][0], paths) for paths in fields)
    return last if starts_over and 2 * len(last) >= len(words) else words


def _name_speakers(layout: Layout, root: Any, pieces: list[_Piece]) -> None:
    turns = [_piece(layout, "", turn, ()) for turn, _ in every(root, layout.turns)]
    timed = sorted((turn.start, turn.speaker or "") for turn in turns if turn.start is not None)
    starts = [start for start, _ in timed]
    for piece in pieces if timed else ():
        if piece.speaker is None and piece.start is not None:
            piece.speaker = timed[max(bisect_right(starts, piece.start) - 1, 0)][1] or None
