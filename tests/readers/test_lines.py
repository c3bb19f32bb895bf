"""Plain lines, and how they differ from lines with ids."""

import gzip

import pytest

from support.commands import counts, output, refusal, run
from werdict.readers import read_lines

PAIR = "-r r.txt -h h.txt"


def sides(reference, hypothesis):
    return {"r.txt": reference, "h.txt": hypothesis}


@pytest.mark.parametrize(
    ("reference", "hypothesis", "rate"),
    [
        ("open the gate\n7\n", "open the gate\n9\n", 0.25),
        ("\nring the bell\n", "thank you\nring the bell\n", 2 / 3),
        ("good day\n\n", "\ngood day\n", 2.0),
        ("good day\n\n", "\ngood day\n\n\n", 2.0),
        ("warm\tbread\ncold\xa0milk\ncafe\u0301\n", "warm bread\ncold milk\ncafé\n", 0.0),
        ("a\u2028b\x85c\x0bd\x0ce\nf\n", "a b c d e\nf\n", 0.0),
        ("{ a / b } @\n", "a\n", 5 / 6),
        ("[noise] yes\n", "[noise] no\n", 0.5),
    ],
)
def test_rate(reference, hypothesis, rate):
    assert output(PAIR, sides(reference, hypothesis)) == f"{rate}\n"


@pytest.mark.parametrize(
    "saved",
    ["\ufeffa b\n\nc d\n", "a b\r\n\r\nc d\r\n", "a b\r\rc d\r", "a b\n\nc d", "a b\n\nc d\n\n \n"],
)
def test_how_one_file_was_saved_does_not_matter(saved):
    other = "a b\num\nc d\n"
    assert counts(PAIR, sides(saved, other)) == (1, 4, 3)
    assert counts(PAIR, sides(other, saved)) == (1, 5, 3)
    assert run(PAIR).stderr == ""


def test_stray_blank_lines_are_passed_over_with_a_note():
    result = run(PAIR, sides("a b\n\nc d\n", "a b\nc x\n"))
    assert result.stdout == "0.25\n"
    assert result.stderr.startswith("Note: the line counts differ only by blank lines")


def test_other_differences_in_line_count_give_both_counts():
    assert "r.txt has 3 lines but h.txt has 2 lines" in refusal(PAIR, sides("a\nb\nc\n", "a\nb\n"))


@pytest.mark.parametrize("text", ["", "\n\n", "\ufeff"])
@pytest.mark.parametrize("flags", ["", "-g"])
def test_two_empty_files_have_no_rate(text, flags):
    assert "no text to score in r.txt and h.txt" in refusal(f"{PAIR} {flags}", sides(text, text))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_and_never_guessed(encoding):
    files = sides("one\ncafé\n".encode(encoding), "one\ncafe\n".encode(encoding))
    message = refusal(PAIR, files)
    assert "r.txt, line" in message
    assert "--encoding" in message
    assert output(f"{PAIR} --encoding {encoding}") == "0.5\n"


def test_utf16_that_happens_to_be_valid_utf8_is_refused():
    assert "--encoding" in refusal(PAIR, sides("a b\n".encode("utf-16-le"), "a b\n"))


def test_naming_utf8_still_drops_the_bom():
    assert output(f"{PAIR} --encoding utf-8", sides("\ufeffa\n", "a\n")) == "0.0\n"


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "undefined"])
def test_an_encoding_that_is_none(encoding):
    assert repr(encoding) in refusal(f"{PAIR} --encoding {encoding}", sides("a\n", "a\n"))


def test_gzip_and_standard_input():
    assert output("-r r.txt.gz -h -", {"r.txt.gz": gzip.compress(b"a b\n")}, "a c\n") == "0.5\n"


@pytest.mark.parametrize("packed", [b"plain", gzip.compress(b"a b\n")[:-6]])
def test_damaged_gzip(packed):
    assert "r.gz: this is not a whole gzip" in refusal("-r r.gz -h -", {"r.gz": packed}, "a b\n")


def test_read_lines(tmp_path):
    (tmp_path / "terms").write_bytes("\ufeffa\r\n\rb\x0bc".encode())
    assert read_lines(tmp_path / "terms") == ["a", "", "b\x0bc"]


@pytest.mark.parametrize(
    "ids",
    [
        ("utt1", "utt2"),
        ("u1", "u2"),
        ("84-121123-0000", "84-121123-0001"),
        ("spkA_001", "spkB_001"),
        ("BAC009S0764W0121", "BAC009S0764W0122"),
        ("a.wav", "b.wav"),
    ],
)
def test_clear_ids_are_recognised(ids):
    first, second = ids
    kaldi = sides(f"{first} a b\n{second}\tc d\n", f"{second} c x\n{first} a b\n")
    assert counts(PAIR, kaldi) == (1, 4, 2)
    trn = sides(f"a b ({first})\nc d ({second})\n", f"c x ({second})\na b ({first})\n")
    assert counts(PAIR, trn) == (1, 4, 2)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("1 red door\n2 blue door\n", "kaldi"),
        ("0001 1 2 3\n0002 4 5 6\n", "kaldi"),
        ("a1 red door\nb1 blue door\n", "kaldi"),
        ("first_one red door\nsecond_one blue door\n", "kaldi"),
        ("utt1 red door\nutt2 blue\ndoor\n", "kaldi"),
        ("".join(f"{letter} red door\n" for letter in "abcdefghijklmnopqrstuvwxyz"), "kaldi"),
        ("red door (one)\nblue door (two)\n", "trn"),
    ],
)
def test_doubtful_ids_are_refused_with_the_flag(text, format):
    assert f"--format {format}" in refusal(PAIR, sides(text, text))
    words, lines = len(text.split()), text.count("\n")
    assert counts(f"{PAIR} --format {format}") == (0, words - lines, lines)
    assert counts(f"{PAIR} --format lines") == (0, words, lines)


@pytest.mark.parametrize(
    "text",
    [
        "the cat sat\nthe dog ran\n",
        "open the gate\nring the bell\nclose the door\n",
        "covid-19 cases rose\ncovid-19 deaths fell\n",
        "mp3 players are cheap\n",
        "1st place\n2nd place\n",
        "10:30 is fine\n11:45 is late\n",
        "1 2 3\n4 5 6\n",
        "7\n9\n",
        '{"text":"a scrap\nof json\n',
        "".join(f"{letter} red door\n" for letter in "qwertyuiopasdfghjklzxcvbnm"),
        "w1 w2 w3\nw4 w5\n",
        "yes (laughs)\nno (laughs)\n",
        "call me 5 5 5\ncall us 7 7 7\n",
    ],
)
def test_ordinary_lines_are_not_taken_for_ids(text):
    assert counts(f"{PAIR} --unit word", sides(text, text)) == (
        0,
        len(text.split()),
        text.count("\n"),
    )


def test_one_file_with_ids_shows_that_the_other_has_them():
    files = {"r.trn": "a b (one)\nc d (two)\n", "h.txt": "two c x\none a b\n"}
    assert counts("-r r.trn -h h.txt", files) == (1, 4, 2)


def test_ids_on_one_side_only():
    files = sides("utt1 a b\nutt2 c d\n", "a b\nc x\n")
    assert "r.txt has ids (kaldi) and h.txt has none" in refusal(PAIR, files)
    assert counts(f"{PAIR} -g") == (1, 4, 1)


@pytest.mark.parametrize(
    "text",
    [
        "AB12345\nCD67890\n",
        "555-123-0199\n555-123-0188\n",
        "555-123-0199 is my number\n",
        "100000-plus people came\n",
        "iPhone售价12999元\n",
        "iPhone售价12999元 很贵\n",
        "2020 was hard\n2021 was better\n",
        "yes (laughs)\nno (applause)\n",
    ],
)
def test_numbers_and_sounds_in_speech_are_not_ids(text):
    assert counts(f"{PAIR} --unit word", sides(text, text)) == (
        0,
        len(text.split()),
        text.count("\n"),
    )


def test_ids_alone_are_empty_transcripts_when_the_other_file_has_words():
    files = sides("utt1 a b\nutt2 c\n", "utt2\nutt1\n")
    assert counts(PAIR, files) == (3, 3, 2)
    assert counts("-r h.txt -h r.txt") == (3, 0, 2)
    assert counts(PAIR, sides("A10001 a b\nA10002 c\n", "A10002\nA10001\n")) == (3, 3, 2)


@pytest.mark.parametrize(
    "text",
    [
        "alpha\tred door\nbeta\tblue door\n",
        "call-a red door\ncall-b blue door\n",
        "uttA red door\nuttB blue door\n",
        "/data/a/x red door\n/data/a/y blue door\n",
        "call01 red door\n",
        "spk_a red door\n",
        "we discussed it (COVID-19)\n",
        "utt1,red door\nutt2,blue door\n",
        "LJ001-0001|red door\nLJ001-0002|blue door\n",
        "utt1: red door\nutt2: blue door\n",
    ],
)
def test_what_may_not_be_speech_is_neither_scored_nor_dropped_unasked(text):
    assert "--format" in refusal(PAIR, sides(text, text))
    assert counts(f"{PAIR} --format lines") == (0, len(text.split()), text.count("\n"))


def test_a_few_ids_that_are_words_show_in_another_order():
    files = sides("one red door\ntwo blue sky\nsix go\n", "six go\none red door\ntwo blue eye\n")
    assert "--format kaldi" in refusal(PAIR, files)
    files = sides("up a\ndown b\nleft c\n", "down a\nup b\nleft c\n")
    assert counts(PAIR, files) == (2, 6, 3)


def test_a_column_flag_is_not_ignored():
    text = "n\tsaid\nx y\tred door\n"
    assert "--format tsv" in refusal(f"{PAIR} --ref-col said --hyp-col said", sides(text, text))


@pytest.mark.parametrize("name", ["r.rtf", "r.ass", "r.TextGrid", "r.docx"])
def test_another_formats_markup_is_not_scored_as_words(name):
    assert "convert it to" in refusal(f"-r {name} -h h", {name: "{markup} a\n", "h": "a\n"})
