"""Kaldi, trn and CTM, and pairing by id."""

import json
import random
import re
import subprocess

import pytest

from support.commands import counts, output, refusal, run, systems, write

KALDI = "-r r -h h --format kaldi"
TRN = "-r r.trn -h h.trn"
CTM = "-r r.ctm -h h.ctm"
UNEVEN = {"r": "a one two\nb three\n", "h": "c four five six\na one two\n"}


def test_an_id_alone_is_an_empty_transcript():
    assert counts(KALDI, {"r": "a x y\n\nb\n", "h": "b z\na \n"}) == (3, 2, 2)


def test_an_id_on_one_side_is_named():
    message = refusal(KALDI, UNEVEN)
    assert "r lacks 1 id: 'c'; h lacks 1 id: 'b'" in message
    assert "--missing" in message


@pytest.mark.parametrize(("policy", "expected"), [("empty", (4, 3, 3)), ("skip", (0, 2, 1))])
def test_missing_chooses_and_every_output_says_how_many(policy, expected):
    line = f"{KALDI} --missing {policy}"
    assert counts(line, UNEVEN) == expected
    assert "2 utterances missing" in output(f"{line} --summary")
    assert "2 utterances missing" in run(line).stderr
    assert json.loads(output(f"{line} --json"))["missing"] == {"policy": policy, "utterances": 2}


def test_an_empty_file_lacks_every_id():
    files = {"r": "utt1 a b\nutt2 c\n", "h": ""}
    assert "h lacks 2 ids" in refusal("-r r -h h", files)
    assert counts("-r r -h h --missing empty") == (3, 3, 2)
    assert "the number of insertions" in run("-r h -h r --missing empty").stderr


def test_skipping_leaves_every_system_the_same_utterances():
    files = {"r": "a x\nb y\nc z\n", "h": "a x\nb y\n", "h2": "c z\nb q\n"}
    scored = systems(f"{KALDI} -h h2 --missing skip", files)
    assert [(each["pairs"], each["errors"]) for each in scored] == [(1, 0), (1, 1)]


@pytest.mark.parametrize("policy", ["error", "empty", "skip"])
def test_an_id_twice_or_none_in_common_is_always_an_error(policy):
    line = f"{KALDI} --missing {policy}"
    twice = {"r": "a x\nb y\n", "h": "a x\nb y\na z\n"}
    assert "h: an id occurs more than once, first at line 1 and line 3: 'a'" in refusal(line, twice)
    assert "no id in common" in refusal(line, {"h": "c x\nd y\n"})


def test_ids_ignore_case_only_in_trn():
    assert counts(TRN, {"r.trn": "x y (S_1)\n(s_2)\n", "h.trn": "x y(s_1)\nz (S_2) \n"}) == (
        1,
        2,
        2,
    )
    assert "lacks" in refusal(KALDI, {"r": "A x\nb y\n", "h": "a x\nb y\n"})


def test_global_joins_in_the_order_of_the_reference():
    assert counts(f"{KALDI} -g", {"r": "a x y\nb z\n", "h": "b y z\na x\n"}) == (0, 3, 1)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("i { um / uh huh / @ } agree", "i uh huh agree", (0, 4)),
        ("i { um / uh huh / @ } agree", "i agree", (0, 2)),
        ("i {um/uh} agree", "i uh agree", (0, 3)),
        ("a { b / { c / e } f } d", "a e f d", (0, 4)),
        ("and/or / me@home", "and/or / me@home", (0, 3)),
        ("a @ b", "@ a b", (0, 2)),
        ("a {laugh} b", "a laugh b", (0, 3)),
        ("a (uh) b", "a b", (1, 3)),
        ("**** it", "**** it", (0, 2)),
        ("le 2^{e} train", "le 2^{e} train", (0, 3)),
        ("{ 2^{e} / second } a}", "2^{e} a}", (0, 2)),
        ("hello; b* c;tag;more", "hello b c;other", (0, 3)),
        ("f**k * a\\;b", "f**k * a\\;c", (1, 3)),
    ],
)
@pytest.mark.parametrize("flags", ["", "-g"])
def test_trn_words(reference, hypothesis, expected, flags):
    files = {
        "r.trn": f";; a comment (x)\n** more\n{reference} (s_1)\n",
        "h.trn": f"{hypothesis} (s_1)",
    }
    assert counts(f"{TRN} {flags}", files) == (*expected, 1)
    assert float(output(f"{TRN} {flags}")) == expected[0] / expected[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a { b / c (s_2)", "never closed"),
        ("a {b/c d (s_2)", "never closed"),
        ("a } (s_2)", "has no {"),
        ("{ a / } (s_2)", "write @"),
        ("{ " * 500 + " (s_2)", "nested"),
        ("a b", "must end with its id"),
        ("a b ()", "must end with its id"),
    ],
)
def test_a_bad_trn_line(line, cause):
    message = refusal(TRN, {"r.trn": f"a (s_1)\n{line}\n", "h.trn": "a (s_1)\n"})
    assert "r.trn, line 2" in message
    assert cause in message


def test_only_a_reference_has_alternatives():
    files = {"r.trn": "a (s_1)\n", "h.trn": "{ a / b } (s_1)\n"}
    assert "h.trn, line 1: only a reference" in refusal(TRN, files)


def test_systems_that_choose_different_alternatives_can_be_compared():
    files = {
        "r.trn": "a { b c / @ } (s_1)\nd (s_2)\n",
        "h.trn": "a b c (s_1)\nd (s_2)\n",
        "h2.trn": "a (s_1)\nx (s_2)\n",
    }
    assert systems(f"{TRN} -h h2.trn", files)[1]["comparison"]["difference"] == 0.5


def test_trn_counts_are_sclites(sctk):
    generator = random.Random(5)

    def words(least):
        return " ".join(
            generator.choices(
                [*"abcde", "a;", "b*", "c;x", "d**", "e\\;x"], k=generator.randint(least, 3)
            )
        )

    def choice():
        options = [words(1), words(0) or "@"]
        return generator.choice(["{ %s / %s }", "{%s/%s}"]) % tuple(options)

    rows = range(200)
    write({"r.trn": "".join(f"{words(1)} {choice()} {words(0)} (s_{n})\n" for n in rows)})
    write({"h.trn": "".join(f"{words(0)} {words(0)} (S_{n})\n" for n in reversed(rows))})
    command = [sctk, "sclite", "-r", "r.trn", "-h", "h.trn", "-i", "rm", "-o", "pra", "stdout"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    per_pair = [map(int, row.split()) for row in re.findall(r"#I\) (.*)", report)]
    (system,) = systems(f"{TRN} --costs sclite")
    ours = [system[name] for name in ("hits", "substitutions", "deletions", "insertions")]
    assert ours == list(map(sum, zip(*per_pair, strict=True)))


def test_ctm_gathers_words_by_recording_and_channel_in_time_order():
    files = {
        "r.ctm": ";; note\n\ncall A 10.0 0.2 c\ncall B 0.5 0.2 x -6.7\ncall A 9 0.2 b NA lex s1\n",
        "h.ctm": "call B 0.5 0.1 y 0.9\ncall A 1.0 0.1 b\ncall A 1.0 0.1 c\n",
    }
    assert counts(CTM, files) == (1, 3, 2)


def test_ctm_against_formats_without_channels():
    write({"h": "one 1 0.0 0.1 a\ntwo 1 0.0 0.1 c\none 1 0.1 0.1 b\n", "r": "two c\none a x\n"})
    assert counts("-r r -h h") == (1, 3, 2)
    files = {"h.ctm": "one 1 0.0 0.1 a\none 1 0.1 0.1 b\n", "r.txt": "a\nb\n"}
    assert counts("-r r.txt -h h.ctm", files) == (0, 2, 1)


@pytest.mark.parametrize(("heard", "expected"), [("um", (0, 3)), ("uh", (0, 3)), ("@", (0, 2))])
def test_ctm_alternatives(heard, expected):
    lines = ["3.0 1 z", "* * <ALT_BEGIN>", "2.0 1 um", "* * <ALT>", "2.0 1 uh", "* * <ALT>"]
    lines += ["* * <ALT_END>", "1.0 1 a"]
    files = {
        "r.ctm": "".join(f"call A {line}\n" for line in lines),
        "h.ctm": f"call A 1 1 a\ncall A 2 1 {heard}\ncall A 3 1 z\n",
    }
    assert counts(CTM, files) == (*expected, 1)


@pytest.mark.parametrize(
    "line",
    [
        "c A 1 1",
        "c A soon 1 a",
        "c A nan 1 a",
        "c A 1 1 new york",
        "c A 1 1 a 1 b",
        "c A * * <ALT> b",
    ],
)
def test_a_bad_ctm_line(line):
    assert "r.ctm, line 2" in refusal(CTM, {"r.ctm": f"c A 0 1 a\n{line}\n", "h.ctm": ""})


@pytest.mark.parametrize("line", ["u2 is a band", "AB12345 is it"])
def test_a_single_line_never_loses_its_first_word_to_a_guess(line):
    assert "--format kaldi" in refusal("-r r.txt -h h.txt", {"r.txt": line, "h.txt": line})
