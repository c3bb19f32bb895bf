"""Two rules over generated files: fields are never scored as speech, and position is checked."""

import io
import random
import string
import uuid

import pytest

from support.made_up_speech import misheard
from werdict.readers import Column, InputError, ReadOptions, Source, pair_up, read_sides

SIZES = [2, 3, 4, 5, 8, 20, 60, 300, 2000]
SYLLABLES = [first + last for first in "bdfgklmnprstvw" for last in "aeiou"]
VOCABULARY = ["".join(random.Random(n).choices(SYLLABLES, k=1 + n % 3)) for n in range(3000)]
# Word frequencies fall off as those of a language do.
WEIGHTS = [1 / rank for rank in range(1, len(VOCABULARY) + 1)]
FIGURES = [
    "2020",
    "5%",
    "$3.5",
    "12",
    "Q3",
    "10:30",
    "COVID-19",
    "<unk>",
    "1,000",
    "3rd",
    "[noise]",
]
COMMANDS = [
    "yes",
    "no",
    "stop",
    "go left",
    "go right",
    "lights on",
    "turn the lights off",
    "call home",
]


def sentence(rng):
    words = rng.choices(VOCABULARY, WEIGHTS, k=rng.randint(3, 16))
    return " ".join(rng.choice(FIGURES) if rng.random() < 0.02 else word for word in words)


SPEECH = {
    "plain": sentence,
    "punctuated": lambda rng: sentence(rng).capitalize() + rng.choice("..?!"),
    "tokenized": lambda rng: sentence(rng) + " .",
    "chinese": lambda rng: "".join(
        chr(0x4E00 + rng.randrange(500)) for _ in range(rng.randint(5, 20))
    ),
    "digits": lambda rng: " ".join(rng.choices(string.digits, k=rng.randint(1, 7))),
    "numbers": lambda rng: " ".join(str(rng.randrange(1000)) for _ in range(rng.randint(1, 4))),
    "pins": lambda rng: f"{rng.randrange(10_000):04}",
    "commands": lambda rng: rng.choice(COMMANDS),
    "settings": lambda rng: (
        f"set {rng.choice(['volume to', 'timer for', 'channel'])} {rng.randrange(100)}"
    ),
}

IDS = [
    lambda rng, n: f"utt{n}",
    lambda rng, n: f"spk{n % 3}_{n:04}",
    lambda rng, n: f"84-121123-{n:04}",
    lambda rng, n: f"20180101-0900-PLENARY-3-en_20180101-09:00:{n % 60:02}_{n}",
    lambda rng, n: f"call#{n}",
    lambda rng, n: f"spk0:{n}",
    lambda rng, n: f"[{n}]",
    lambda rng, n: f"({n})",
    lambda rng, n: f"{n}",
    lambda rng, n: f"{n}.",
    lambda rng, n: f"{n})",
    lambda rng, n: f"#{n}",
    lambda rng, n: f"{n:05}",
    lambda rng, n: f"a{n}",
    lambda rng, n: f"S{n}-T",
    lambda rng, n: f"audio/{n}.wav",
    lambda rng, n: f"C:\\clips\\{n}",
    lambda rng, n: f"rec@{n}.5",
    lambda rng, n: f"录音{n}",
    lambda rng, n: f"запись-{n}",
    lambda rng, n: str(uuid.UUID(int=rng.getrandbits(128))),
    lambda rng, n: f"{rng.getrandbits(48):012x}",
    lambda rng, n: str(rng.randrange(10**18, 10**19)),
    lambda rng, n: "".join(rng.choices(string.ascii_letters, k=20)),
]
LAYOUTS = [
    "{id} {text}",
    "{id}\t{text}",
    "{id} | {text}",
    "{id}|{text}",
    "{id},{text}",
    "{id};{text}",
    "{id}: {text}",
    "{id} - {text}",
    '"{id}","{text}"',
    '( {id} "{text}" )',
    "{text} ({id})",
    "{text}\t{id}",
    "{text}|{id}",
    "{text} [{id}]",
    "{id} {start:.2f} {end:.2f} {text}",
    "{id} A ann {start:.1f} {end:.1f} <o> {text}",
    "{id} {text} 0.{frames}",
    "0 {frames} {text}",
    "{start:.2f}\t{end:.2f}\t{text}",
    "[{start:.2f}s -> {end:.2f}s]  {text}",
    "[{start:.1f}] {text}",
    "<|{start:.2f}|> {text}<|{end:.2f}|>",
]
# The share of the files that must be read, and not refused, with any of those kinds of id.
LEAST_READ = {
    "{id} {text}": 0.25,
    "{id}\t{text}": 0.25,
    "{text} ({id})": 0.4,
    "{id} A ann {start:.1f} {end:.1f} <o> {text}": 1,
    "[{start:.2f}s -> {end:.2f}s]  {text}": 1,
}


def paired(references, hypotheses, **options):
    files = (
        io.StringIO("".join(f"{line}\n" for line in side)) for side in (references, hypotheses)
    )
    sources = [Source(file, ReadOptions(**options)) for file in files]
    sources[0].name, sources[1].name = "r", "h"
    result = pair_up(*read_sides(sources))
    return [
        " ".join(Column(side)).split() for side in (result.references, result.systems[0].hypotheses)
    ]


def transcribed(rng, references, rate=0.2):
    vocabulary = [word for text in references for word in text.split()]
    if (
        max(map(len, references)) > 4
        and not references[0].isascii()
        and " " not in "".join(references)
    ):
        return ["".join(misheard(rng, text, rate, "".join(references))) for text in references]
    return [" ".join(misheard(rng, text.split(), rate, vocabulary)) or text for text in references]


def words(*sides):
    return [" ".join(side).split() for side in sides]


def laid_out(rng, layout, make_id, sides):
    rows = [
        {
            "id": make_id(rng, n),
            "start": 2.5 * n,
            "end": 2.5 * n + 2,
            "frames": rng.randint(9000, 90_000),
        }
        for n in range(1, len(sides[0]) + 1)
    ]
    return [
        [layout.format(text=text, **row) for text, row in zip(side, rows, strict=True)]
        for side in sides
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_field_is_scored_in_silence(layout):
    rng = random.Random(layout)
    scored, files_read = [], 0
    for make_id in IDS:
        for size in rng.sample(SIZES[:-1], 3):
            speak = SPEECH[rng.choice(["plain", "punctuated", "chinese", "commands"])]
            references = [speak(rng) for _ in range(size)]
            sides = references, transcribed(rng, references)
            files = laid_out(rng, layout, make_id, sides)
            try:
                read = paired(*files)
            except InputError:
                continue
            files_read += 1
            if ["".join(side) for side in read] != ["".join(side) for side in words(*sides)]:
                scored.append(files[0][:2])
    assert not scored
    assert files_read >= LEAST_READ.get(layout, 0) * 3 * len(IDS)


@pytest.mark.parametrize("layout", ["{id} {text}", "{id}\t{text}", "{text} ({id})"])
def test_a_file_of_ids_and_words_is_read_or_its_remedy_reads_it(layout):
    rng, format = random.Random(layout), "trn" if layout.endswith(")") else "kaldi"
    # A `trn` id cannot hold brackets of its own.
    for make_id in (it for it in IDS if format == "kaldi" or ")" not in it(rng, 1)):
        references = [sentence(rng) for _ in range(rng.choice(SIZES[:-1]))]
        sides = references, transcribed(rng, references)
        files, options = laid_out(rng, layout, make_id, sides), {}
        try:
            paired(*files)
        except InputError as error:
            options = {"format": format if f"format='{format}'" in str(error) else None}
        assert paired(*files, **options) == words(*sides)


@pytest.mark.parametrize("kind", SPEECH)
def test_speech_is_never_misread_and_seldom_refused(kind):
    rng = random.Random(kind)
    sizes = [1] * 60 + SIZES[:5] * 60 + SIZES[5:7] * 18 + SIZES[7:] * 2
    refused = []
    for size in sizes:
        references = [SPEECH[kind](rng) for _ in range(size)]
        hypotheses = transcribed(rng, references, rng.choice([0, 0.05, 0.3, 0.9]))
        try:
            assert paired(references, hypotheses) == words(references, hypotheses)
        except InputError as error:
            refused.append((str(error), references[:3], hypotheses[:3]))
    assert len(refused) < len(sizes) / 200, refused


@pytest.mark.parametrize("kind", SPEECH)
@pytest.mark.parametrize("size", [10, 100, 2000])
def test_a_recognizer_that_does_no_better_than_chance_is_scored(kind, size):
    rng = random.Random(size)
    sides = [[SPEECH[kind](rng) for _ in range(size)] for _ in range(2)]
    assert paired(*sides) == words(*sides)


DISORDERS = {
    "shuffled": lambda rng, lines: rng.sample(lines, len(lines)),
    "reversed": lambda rng, lines: lines[::-1],
    "sorted as strings": lambda rng, lines: [
        lines[at] for at in sorted(range(len(lines)), key=str)
    ],
    "a stray line first": lambda rng, lines: ["", *lines[:-1]],
    "a line lost early": lambda rng, lines: [*lines[:2], *lines[3:], "uh"],
    "a line lost half way": lambda rng, lines: [
        *lines[: len(lines) // 2],
        *lines[len(lines) // 2 + 1 :],
        "uh",
    ],
    "in two shards": lambda rng, lines: lines[::2] + lines[1::2],
}


@pytest.mark.parametrize("disorder", DISORDERS)
@pytest.mark.parametrize("kind", ["plain", "punctuated", "chinese"])
@pytest.mark.parametrize("size", [20, 100, 2000])
def test_rows_in_another_order_are_refused_unless_position_is_trusted(disorder, kind, size):
    rng = random.Random(size)
    references = [SPEECH[kind](rng) for _ in range(size)]
    hypotheses = DISORDERS[disorder](rng, transcribed(rng, references))
    with pytest.raises(InputError, match=r"shifted|different orders"):
        paired(references, hypotheses)
    assert paired(references, hypotheses, format="lines") == words(references, hypotheses)


@pytest.mark.parametrize("kind", ["digits", "commands"])
def test_a_shift_shows_even_where_lines_repeat(kind):
    rng = random.Random(0)
    references = [SPEECH[kind](rng) for _ in range(500)]
    with pytest.raises(InputError, match="shifted by 1"):
        paired([*references, ""], ["", *transcribed(rng, references, 0.05)])


def test_a_few_rows_out_of_place_are_errors_like_any_other():
    rng = random.Random(0)
    references = [sentence(rng) for _ in range(50)]
    hypotheses = [*references[:10], references[11], references[10], *references[12:]]
    assert paired(references, hypotheses) == words(references, hypotheses)
