"""The command on services' JSON, subtitles, STM and SegLST, at the sizes that people have."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import werdict
from commands import WERDICT, Row, best_run
from corpus import Corpus, Pairs

_CALLS = 110
_SEGMENTS = 100_000
_WORD_SECONDS = 0.32
_JSON_AND_AGWER = """
import json, pathlib, sys, agwer
references, hypotheses = [], []
for path in sorted(pathlib.Path(sys.argv[2]).iterdir()):
    with path.open(encoding="utf-8") as file:
        hypotheses.append(json.load(file)["results"]["channels"][0]["alternatives"][0]["transcript"])
    references.append(pathlib.Path(sys.argv[1], path.stem + ".txt").read_text("utf-8"))
print(agwer.wer(references, hypotheses))
"""


def _as_deepgram(text: str) -> str:
    words = [
        {
            "word": word,
            "start": round(place * _WORD_SECONDS, 2),
            "end": round((place + 1) * _WORD_SECONDS, 2),
            "confidence": 0.9980539,
            "speaker": place // 200 % 3,
            "punctuated_word": word,
        }
        for place, word in enumerate(text.split())
    ]
    best = {"transcript": text, "confidence": 0.9972096, "words": words}
    return json.dumps({"metadata": {}, "results": {"channels": [{"alternatives": [best]}]}})


def _services_row(folder: Path, corpus: Corpus) -> Row:
    calls, sides = list(islice(cycle(corpus.calls), _CALLS)), [folder / "said", folder / "heard"]
    for side in sides:
        side.mkdir()
    for number, (said, heard) in enumerate(calls):
        (sides[0] / f"call{number}.txt").write_text(said, "utf-8")
        (sides[1] / f"call{number}.json").write_text(_as_deepgram(heard), "utf-8")
    seconds, ours = best_run(*WERDICT, "-r", sides[0], "-h", sides[1], "--unit", "word")
    peer_seconds, theirs = best_run(sys.executable, "-c", _JSON_AND_AGWER, *sides)
    if abs(float(ours) - float(theirs)) > 1e-12:
        raise SystemExit("the rate from Deepgram's JSON is not that of json.load and agwer")
    megabytes = sum(path.stat().st_size for path in sides[1].iterdir()) / 1e6
    work = f"A folder of {_CALLS} calls as Deepgram's JSON, {megabytes:.0f} MB"
    return Row(work, seconds, "`json.load` and agwer", peer_seconds, 1.5)


def _clock(seconds: int, point: str) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}000"


def _as_subtitles(point: str, opening: str, label: str) -> Callable[[list[str]], str]:
    def write(texts: list[str]) -> str:
        return opening + "".join(
            f"{row + 1}\n{_clock(6 * row, point)} --> {_clock(6 * row + 5, point)}\n"
            f"{label.format(row % 3)}{text}\n\n"
            for row, text in enumerate(texts)
        )

    return write


def _as_stm(texts: list[str]) -> str:
    return "".join(
        f"call 1 s{row % 3} {6 * row}.0 {6 * row + 5}.0 {text}\n" for row, text in enumerate(texts)
    )


def _as_seglst(texts: list[str]) -> str:
    keys = "session_id", "speaker", "start_time", "end_time", "words"
    rows = (("call", f"s{at % 3}", 6.0 * at, 6.0 * at + 5, text) for at, text in enumerate(texts))
    return json.dumps([dict(zip(keys, row, strict=True)) for row in rows], indent=1)


def _segment_rows(folder: Path, pairs: Pairs) -> Iterator[Row]:
    """Folders of 200 recordings a side, in each format."""
    layouts = {
        "SRT": (".srt", _as_subtitles(",", "", "")),
        "WebVTT with speakers' labels": (
            ".vtt",
            _as_subtitles(".", "WEBVTT\n\n", "[SPEAKER_0{}]: "),
        ),
        "STM": (".stm", _as_stm),
        "SegLST": (".json", _as_seglst),
    }
    size = _SEGMENTS // 200
    recordings = [pairs[start : start + size] for start in range(0, len(pairs), size)]
    wholes = ([" ".join(pair[side] for pair in own) for own in recordings] for side in (0, 1))
    expected = werdict.score(*wholes, unit="word").rate
    for name, (suffix, write) in layouts.items():
        sides = [folder / f"{side}{suffix}s" for side in "rh"]
        for place, side in enumerate(sides):
            side.mkdir()
            for number, own in enumerate(recordings):
                text = write([pair[place] for pair in own])
                text = text.replace('"call"', f'"c{number}"').replace("call 1 s", f"c{number} 1 s")
                (side / f"c{number}{suffix}").write_text(text, "utf-8")
        seconds, printed = best_run(*WERDICT, "-r", sides[0], "-h", sides[1], "--unit", "word")
        if float(printed) != expected:
            raise SystemExit(f"the rate from {name} is not that of score()")
        yield Row(f"{name}, {len(pairs):,} segments", seconds)


def reader_rows(corpus: Corpus) -> Iterator[Row]:
    # Brackets and the like would be markup in some of the formats.
    plain = (pair for pair in corpus.utterances if "".join(pair).replace(" ", "").isalnum())
    with tempfile.TemporaryDirectory() as name:
        yield _services_row(Path(name), corpus)
        yield from _segment_rows(Path(name), list(islice(cycle(plain), _SEGMENTS)))
