"""Packs every utterance into one compressed string, which assets/data.js unpacks.

Unpacked, it is the position of the JSON as 4 bytes, then integer arrays, then the JSON, which
refers to them. All is little-endian. As base64, nothing in a transcript can be read as markup.
"""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from werdict.reporting.html.contents import Originals, SystemContents, TermOccurrence
from werdict.reporting.html.groups import GroupColumn
from werdict.reporting.html.pairing import utterance_keys
from werdict.reporting.summary import token_name

# On real transcripts, higher levels take several times as long to save a further fifth.
_COMPRESSION_LEVEL = 1
# Small enough for Ctrl-C to be heard between chunks.
_CHUNK_BYTES = 1 << 22


def pack(
    systems: Sequence[SystemContents], groups: Sequence[GroupColumn], side_labels: list[str]
) -> str:
    texts: dict[str, int] = {}
    utterances: dict[tuple[str, int], int] = {}
    packed_systems = [
        {
            "utterances": _numbered(utterance_keys(system), utterances),
            "references": _side(system.references, texts),
            "hypotheses": _side(system.hypotheses, texts),
            "groups": [column.codes[index] for column in groups],
            "terms": _terms(system.terms, len(system.summary.scores)),
            **_alignments(system),
        }
        for index, system in enumerate(systems)
    ]
    scores = systems[0].summary.scores
    report = {
        "systems": packed_systems,
        "texts": list(texts),
        "ids": [name for name, _ in utterances],
        "groups": [{"name": column.name, "labels": column.labels} for column in groups],
        "tokenName": token_name(scores),
        "joiner": " " if scores.options.unit in ("word", "mixed") else "",
        "language": scores.options.language,
        "sideLabels": side_labels,
    }
    return b64encode(_compress(_serialize(report))).decode()


def _numbered(values: Iterable[Hashable], numbers: dict[Any, int]) -> NDArray[np.int64]:
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


def _alignments(system: SystemContents) -> dict[str, object]:
    steps, counts = system.steps, system.summary.scores.per_pair
    return {
        "name": system.summary.name,
        "substitutions": counts.substitutions,
        "deletions": counts.deletions,
        "insertions": counts.insertions,
        "referenceLengths": counts.reference_length,
        "words": steps.words,
        "stepCounts": np.diff(steps.offsets),
        "kinds": steps.kinds,
        "saidIds": steps.said,
        # Zero for a hit, so it compresses to little.
        "heardChanges": steps.said ^ steps.heard,
    }


def _side(originals: Originals, texts: dict[str, int]) -> dict[str, object]:
    side: dict[str, object] = {"texts": _numbered(originals.texts, texts)}
    if originals.spans is not None:
        offsets, starts, ends = originals.spans
        counts = np.diff(offsets)
        # Each bound is given as its distance from the one before it in the row.
        bounds = np.diff(np.stack([starts, ends], axis=1).astype(np.int32).ravel(), prepend=0)
        firsts = offsets[:-1][counts > 0]
        bounds[2 * firsts] = starts[firsts]
        side |= {"tokenCounts": counts, "bounds": bounds}
    return side


def _terms(occurrences: Sequence[TermOccurrence], rows: int) -> dict[str, object]:
    ordered = sorted(occurrences)
    names: dict[str, int] = {}
    name_ids = _numbered((occurrence.term for occurrence in ordered), names)
    numbers = [(each.row, each.start, each.end, each.found) for each in ordered]
    row, starts, ends, found = np.array(numbers, np.int64).reshape(-1, 4).T
    return {
        "names": list(names),
        "nameIds": name_ids,
        "counts": np.bincount(row, minlength=rows),
        "starts": starts,
        "ends": ends,
        "found": found,
    }


def _serialize(report: dict[str, Any]) -> bytearray:
    data = bytearray(4)

    def store(array: NDArray[np.integer]) -> dict[str, object]:
        reach = max(int(array.max(initial=0)), -int(array.min(initial=0)))
        width = 1 if reach < 2**7 else 2 if reach < 2**15 else 4
        data.extend(bytes(-len(data) % width))
        start = len(data)
        data.extend(array.astype(f"<i{width}").data)
        return {"arrayType": f"int{8 * width}", "start": start, "length": len(array)}

    text = json.dumps(report, ensure_ascii=False, separators=(",", ":"), default=store)
    data[:4] = len(data).to_bytes(4, "little")
    # A lone surrogate becomes the escape that JSON has for it.
    data += text.encode(errors="backslashreplace")
    return data


def _compress(data: bytearray) -> bytes:
    compressor = zlib.compressobj(_COMPRESSION_LEVEL)
    starts = range(0, len(data), _CHUNK_BYTES)
    chunks = [compressor.compress(data[start : start + _CHUNK_BYTES]) for start in starts]
    return b"".join([*chunks, compressor.flush()])
