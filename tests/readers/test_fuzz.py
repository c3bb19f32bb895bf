"""Damaged files are read whole or refused, and what a library writes is read back."""

import csv
import io
import json
import random
import re
from pathlib import Path

import pytest

from support.commands import read_records
from werdict.readers import (
    InputError,
    ReadOptions,
    Source,
    pair_up,
    read_both_sides,
    read_sides,
)

ROUNDS = 300
# Each of Ж, Ф and Ю is in one transcript, and must come out again.
MARKS = "ЖФЮ"
SAMPLES = {
    "t.csv": 'id,system,ref,hyp\n1,a,Ж,"b, c"\n2,a,Ф,\n1,b,Ж,Ю\n2,b,Ф,d\n',
    "t.tsv": 'ref\thyp\nЖ\t"b\nФ\tc"\nЮ\t\n',
    "t.jsonl": '{"id": 1.0, "ref": "Ж", "hyp": ""}\n{"id": 2, "ref": "Ф", "hyp": "Ю"}\n',
    "t.json": '[{"text": "Ж", "hyp": 1},\n {"text": "Ф", "hyp": "Ю", "g": [null]}]',
    "s.json": '{"segments": [{"text": "Ж"}, {"text": "Ф Ю"}]}',
    "s.txt": "a Ж\n\nb Ф\nc Ю\n",
    "s.kaldi": "utt1 a Ж\nutt2\nutt3 b Ф Ю\n",
    "s.trn": "a Ж (s_1)\nb { c Ф / @ / { d / Ю } } (s_2)\n",
    "s.ctm": "r A 0.5 1 Ж\nr A * * <ALT_BEGIN>\nr A 1 1 Ф\nr A * * <ALT>\n"
    "r A * * <ALT_END>\nr B 0.0 1 Ю 0.9\n",
    "s.srt": "1\n00:00:01,000 --> 00:00:02,000\nЖ\nФ\n\n2\n00:00:02,000 --> 00:00:03,000\nЮ\n",
    "s.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nЖ\nФ\n\nb\n00:02.000 --> 00:03.000\nЮ\n",
}
JUNK = [*'\n\n\n\r\t  ,,;|""\'{}[]()/@:*<>&\\-.01a²\ufeff\x00\x0c\x1c\xa0\u2028', "-->", "null"]


def damaged(text, generator):
    for _ in range(generator.randint(1, 3)):
        at = generator.randint(0, len(text))
        match generator.randrange(4):
            case 0:
                text = text[:at] + text[at + generator.randint(1, 3) :]
            case 1:
                lines = text.split("\n")
                lines.insert(at % len(lines), generator.choice(lines))
                text = "\n".join(lines)
            case _:
                text = text[:at] + generator.choice(JUNK) + text[at:]
    return text


def check_read_whole_or_refused(name, text):
    """Each mark is in what was read, or on a line that the reader says it left out."""
    Path(name).write_bytes(text.encode())
    Path("empty.srt").touch()
    source = Source(name, ReadOptions())
    try:
        if name.startswith("t"):
            references, hypotheses = read_both_sides([source])
        else:
            references, hypotheses = read_sides([source, Source("empty.srt", ReadOptions())])
        paired = pair_up(references, hypotheses, "empty", whole=name.startswith("s"))
    except InputError:
        return False
    scored = [*paired.references, *(it for system in paired.systems for it in system.hypotheses)]
    # Damage can move a word to where an id or another column belongs.
    rows = [side.segments for side in (*references, *hypotheses)]
    others = [
        [own.id, own.speaker, own.recording, own.channel, *own.columns.values()] for own in rows
    ]
    kept = [list(column) for columns in others for column in columns if column is not None]
    kept += [[side.system, *side.segments.columns] for side in hypotheses]
    lost = set(MARKS).intersection(scorable(name, text, references[0].reading)) - set(
        repr([scored, kept])
    )
    assert not lost, text
    if name == "t.tsv":
        assert not any(re.search("\t.*\n|\n.*\t", cell) for cell in scored), text
    return True


def scorable(name, text, reading):
    """The text without what its format, or the reader's own account, says is no speech."""
    text = re.sub("\r\n?", "\n", text)
    for item in reading.left_out:
        if header := re.search(r"header is line (\d+)", item):
            text = text.split("\n", int(header[1]))[-1]
        if "follows a cue's times" in item:
            text = re.sub("-->.*", "-->", text)
    if name == "s.vtt":
        # The header runs to a blank line. After one, the line before a cue's times is its name.
        text = re.sub(r"WEBVTT.*(\n(?!.*-->).+)*", "", text)
        text = re.sub(r"\n\s*\n.+(?=\n.*-->)", "", text)
    if name == "s.trn":
        text = re.sub(r";\S*", "", text)
    return text


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(name):
    generator = random.Random(0)
    texts = [damaged(SAMPLES[name], generator) for _ in range(ROUNDS)]
    read = sum(check_read_whole_or_refused(name, text) for text in texts)
    assert ROUNDS // 10 <= read < ROUNDS


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes(delimiter, quoting):
    generator = random.Random(0)

    def cell():
        # A tab in a TSV cell cannot be told from a quotation that was left open.
        alphabet = 'ab ,;""\n\\\'' + ("" if delimiter == "\t" else "\t")
        return "".join(generator.choices(alphabet, k=generator.randint(0, 5)))

    for _ in range(ROUNDS):
        rows = [[str(row), cell(), cell()] for row in range(generator.randint(1, 4))]
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(
            [["id", "ref", "hyp"], *rows]
        )
        references, hypotheses, ids, _ = read_records(io.StringIO(file.getvalue()))
        read = zip(ids, references, hypotheses, strict=True)
        assert [list(map(str.split, row)) for row in read] == [
            list(map(str.split, row)) for row in rows
        ]


@pytest.mark.parametrize("indent", [None, 1])
def test_what_the_json_module_writes(indent):
    generator = random.Random(0)
    for _ in range(ROUNDS):
        texts = ["".join(generator.choices(JUNK, k=5)) for _ in range(generator.randint(1, 4))]
        rows = [{"ref": text, "hyp": ""} for text in texts]
        lines = "\n".join(json.dumps(row, indent=indent, ensure_ascii=False) for row in rows)
        for content in (lines, json.dumps(rows, indent=indent)):
            assert read_records(io.StringIO(content)).references == texts
