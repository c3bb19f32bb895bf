"""The meeting metrics beside agwer, meeteval and sclite, from lists of SegLST dicts or files."""

import gzip
import json
import logging
import random
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import agwer
import meeteval

import corpus
from timing import Case
from werdict import meetings
from workloads import run_command

Side = list[dict[str, Any]]

_COLLAR = 5


def read(path: Path) -> Side:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return json.load(file)


def made_up(recordings: int = 8, speakers: int = 4) -> tuple[Side, Side]:
    """The seeded utterances as turns that often overlap, a tenth of them under a wrong speaker."""
    rng, sides, clocks = random.Random(0), ([], []), defaultdict(float)
    for number, texts in enumerate(corpus.made_up(3_000).utterances[:3_000]):
        recording, speaker = f"m{number % recordings}", rng.randrange(speakers)
        start = clocks[recording]
        end = start + 0.35 * len(texts[0].split())
        clocks[recording] = max(start, end + rng.uniform(-1.5, 1))
        labels = speaker, speaker if rng.random() < 0.9 else rng.randrange(speakers)
        for side, label, text in zip(sides, labels, texts, strict=True):
            times = {"start_time": round(start, 2), "end_time": round(end, 2)}
            side.append({"session_id": recording, "speaker": str(label), **times, "words": text})
    return sides


def _by_recording(side: Side) -> dict[str, Side]:
    recordings = defaultdict(list)
    for segment in side:
        recordings[segment["session_id"]].append(segment)
    return recordings


def _streams(segments: Side) -> dict[str, list[str]]:
    streams = defaultdict(list)
    for segment in sorted(segments, key=lambda segment: segment["start_time"]):
        streams[segment["speaker"]].append(segment["words"])
    return streams


def _agwer(score: Callable[[Side, Side], dict[str, Any]]) -> Callable[[Side, Side], int]:
    def errors(reference: Side, hypothesis: Side) -> int:
        heard = _by_recording(hypothesis)
        return sum(
            score(said, heard[name])["errors"] for name, said in _by_recording(reference).items()
        )

    return errors


def _meeteval(name: str) -> Callable[[Side, Side], int]:
    def errors(*sides: Side) -> int:
        results = getattr(meeteval.wer, name)(*map(meeteval.io.SegLST, sides), collar=_COLLAR)
        return sum(result.errors for result in results.values())

    return errors


def _case(
    work: str, sides: tuple[Side, Side], metric: Any, peers: dict[str, Any], target: int
) -> Case:
    """The one pair of the case is the two whole sides."""

    def on_sides(scorer: Any) -> Any:
        return lambda references, hypotheses: scorer(references[0], hypotheses[0])

    ours = on_sides(lambda *sides: metric(*sides).errors)
    return Case(work, [sides], ours, {name: on_sides(peer) for name, peer in peers.items()}, target)


def meeting_cases(name: str, reference: Side, hypothesis: Side) -> Iterator[Case]:
    logging.disable(logging.WARNING)
    sides = reference, hypothesis
    cp = _agwer(lambda said, heard: agwer.cp_statistics(_streams(said), _streams(heard)))
    tcp = _agwer(lambda said, heard: agwer.tcp_statistics(said, heard, _COLLAR))
    yield _case(f"cpWER, {name}", sides, meetings.cpwer, {"agwer": cp}, 4)
    yield _case(f"tcpWER, {name}", sides, meetings.tcpwer, {"agwer": tcp}, 20)
    yield _case(
        f"tcORC-WER, {name}", sides, meetings.tcorcwer, {"meeteval": _meeteval("tcorcwer")}, 100
    )
    # The greedy search takes many seconds a recording, and can only be too high.
    first = tuple(_by_recording(side)[reference[0]["session_id"]] for side in sides)
    peers = {"meeteval, greedy": _meeteval("greedy_ditcpwer")}
    case = _case(f"DI-tcpWER, first recording of {name}", first, meetings.ditcpwer, peers, 1000)
    case.agree = lambda exact, other: exact <= other <= 1.01 * exact
    yield case


def _write_nist(folder: Path, reference: Side, hypothesis: Side) -> None:
    """Each hypothesis segment is cut into words of equal length."""
    heard = _by_recording(hypothesis)
    stm, ctm = [], []
    for name, said in sorted(_by_recording(reference).items()):
        if name not in heard:
            continue
        for each in sorted(said, key=lambda each: each["start_time"]):
            times = f"{each['start_time']:.2f} {each['end_time']:.2f}"
            stm.append(f"{name} 1 {each['speaker']} {times} <o> {each['words']}\n")
        words = []
        for each in heard[name]:
            texts = each["words"].split()
            length = (each["end_time"] - each["start_time"]) / max(len(texts), 1)
            words += [
                (round(each["start_time"] + n * length, 2), length, text)
                for n, text in enumerate(texts)
            ]
        words.sort(key=lambda word: word[0])
        ctm += [f"{name} 1 {start:.2f} {length:.2f} {text}\n" for start, length, text in words]
    (folder / "ref.stm").write_text("".join(stm), encoding="utf-8")
    (folder / "hyp.ctm").write_text("".join(ctm), encoding="utf-8")


def command_cases(name: str, reference: Side, hypothesis: Side) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as temporary:
        stm, ctm = Path(temporary, "ref.stm"), Path(temporary, "hyp.ctm")
        _write_nist(stm.parent, reference, hypothesis)

        def ours(*_: object) -> float:
            return float(
                run_command(
                    sys.executable, "-m", "werdict", "-r", stm, "-h", ctm, "--costs", "sclite"
                )
            )

        def sclite(*_: object) -> float:
            printed = run_command(
                "sctk", "sclite", "-r", stm, "stm", "-h", ctm, "ctm", "-s", "-o", "rsum", "stdout"
            )
            _, words, _, _, _, _, errors, *_ = re.findall(
                r"\d+", re.findall(r"\| Sum .*", printed)[0]
            )
            return int(errors) / int(words)

        yield Case(
            f"STM against CTM as a command, {name}", [("", "")], ours, {"sclite": sclite}, 10
        )


def tcorc_megabytes(reference: Side, hypothesis: Side) -> float:
    """The peak of a whole process that reads both sides and scores them."""
    script = (
        "import sys; from werdict import meetings; meetings.tcorcwer(*sys.argv[1:]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    with tempfile.TemporaryDirectory() as temporary:
        paths = Path(temporary, "ref.json"), Path(temporary, "hyp.json")
        for path, side in zip(paths, (reference, hypothesis), strict=True):
            path.write_text(json.dumps(side), encoding="utf-8")
        return int(run_command(sys.executable, "-c", script, *paths)) / 1024
