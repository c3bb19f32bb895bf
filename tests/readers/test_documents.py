"""Subtitles, Whisper's JSON and folders."""

import json

import pytest

from commands import counts, refusal, run, write

SPOKEN = "we met at\n7\nand {then} <unk> R&D left\n"
DOCUMENTS = {
    "h.srt": (
        "2\n00:00:02,000 --> 00:00:03,000 X1:1 X2:9\n{\\an8}and {then}\n\n<unk> R&D left\n\n\n"
        '1\n00:00:00,000 --> 00:00:02,000\n<i>we</i> <font color="red">met</font><br>at\n7\n'
    ),
    "h.vtt": (
        "WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:top\n\n"
        "NOTE said by\nnobody\n\nintro\n00:00.000 --> 00:02.000 align:start\n \n"
        "<v.loud Speaker 1>we<00:00:01.000><c> met</c> at</v>\n7\n"
        "00:02.000 --> 00:03.000\n&lrm;and&nbsp;{then}\n \n"
        "3\n1:00:00.000 --> 1:00:01.000\n&lt;unk&gt; R&amp;D <ruby>left<rt>gone</rt></ruby>\n"
    ),
    "whisper.json": json.dumps({"text": SPOKEN, "segments": [{"id": 0, "text": "x"}]}, indent=1),
    "segments.json": json.dumps({"segments": [{"text": line} for line in SPOKEN.splitlines()]}),
    "cpp.json": json.dumps({"transcription": [{"text": SPOKEN}]}),
    "text.json": json.dumps({"text": SPOKEN}),
}


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_document_is_its_words_and_a_plain_file_is_taken_whole(name, line_end):
    content = DOCUMENTS[name].replace("\n", line_end)
    assert counts(f"-r r.txt -h {name}", {"r.txt": SPOKEN, name: content}) == (0, 9, 1)
    assert counts("-r - -h r.txt", stdin=content) == (0, 9, 1)


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("h.srt", "1\n00:00:00,000 --> 00:00:01,000\na\n\n2\n00:00:01,000 -> 00:00:02,000\nb\n", 6),
        ("h.vtt", "WEBVTT\n00:000 > 00:02\nlost words\n", 2),
        ("h.srt", "just words\n", 1),
        ("h.vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\na\n\nstray words\n", 6),
        ("h.vtt", "WEBVTT\n00:00/0 --> 00:02.000\na\n", 2),
        ("h.srt", "1\n00:00:01,000 --> 00:00:02,000 lost words\n", 2),
        ("h.vtt", "WEBVTT\n\n00:00.000 --> later\na\n", 3),
    ],
)
def test_damaged_subtitles(name, content, line):
    assert f"{name}, line {line}:" in refusal(f"-r r -h {name}", {"r": "a\n", name: content})


def test_whispers_tsv_is_a_document():
    files = {"r": "a\nb c\n", "h.tsv": "start\tend\ttext\n0\t900\ta b\n900\t1500\tc\n"}
    assert counts("-r r -h h.tsv", files) == (0, 3, 1)


def test_an_arrow_or_a_time_in_speech_is_text():
    files = {"r": "a --> b\n10:30 - 11:00\n"}
    files["h.srt"] = "1\n00:00:00,000 --> 00:00:01,000\n" + files["r"]
    assert counts("-r r -h h.srt", files) == (0, 6, 1)


def test_folders_pair_by_stem_whatever_the_format():
    write({"r/a.txt": SPOKEN, "r/more/cafe\u0301.txt": "x\ny\n", "r/.DS_Store": b"\0"})
    write({"h/a.vtt": DOCUMENTS["h.vtt"], "h/more/café.json": '{"text": "x z"}', "h/a.wav": b"\0"})
    assert counts("-r r -h h") == (1, 11, 2)
    assert "not read as transcripts: 'a.wav'" in run("-r r -h h").stderr


def test_a_file_without_a_partner_is_named():
    files = {"r/a.txt": "x", "r/b.txt": "y", "h/a.txt": "x"}
    assert "h lacks 1 id: 'b'" in refusal("-r r -h h", files)


def test_format_chooses_among_files_with_one_stem():
    files = {"r/a.txt": SPOKEN, "h/a.txt": "other", "h/a.srt": DOCUMENTS["h.srt"]}
    assert "'a.srt', 'a.txt' have one stem" in refusal("-r r -h h", files)
    assert counts("-r r -h h --format lines --format srt") == (0, 9, 1)
    assert counts("-r r -h h --format lines") == (9, 9, 1)


def test_a_folder_against_ids():
    files = {"r.csv": "id,text\na,x y\nb,z\n", "h/b.txt": "z", "h/a.txt": "x"}
    assert counts("-r r.csv -h h", files) == (1, 3, 2)


def test_a_folder_without_transcripts():
    assert "no transcript files" in refusal("-r r -h r", {"r/a.wav": b"\0"})


CUE = "00:00.000 --> 00:01.000\n"


@pytest.mark.parametrize(
    ("body", "spoken"),
    [
        (f"NOTE check\n00:01.000\n\n{CUE}a b", "a b"),
        (f"00:00.000-intro\n{CUE}a b", "a b"),
        (f"{CUE}1:23.456 is the record", "1:23.456 is the record"),
        (f"{CUE}<ruby>a<rt><i>x</i> y</rt></ruby> <ruby>b<rt>z</ruby> c", "a b c"),
        (f'{CUE}<span class="x">a</span> <em>b</em>', "a b"),
        (f"{CUE}<v A>a</v><v B>b</v>", "a b"),
        (f"{CUE}no\n\n00:01.000 --> 00:02.000\nno", "no no"),
    ],
)
def test_what_webvtt_allows(body, spoken):
    files = {"r": spoken, "h.vtt": f"WEBVTT\n\n{body}\n"}
    assert counts("-r r -h h.vtt", files) == (0, len(spoken.split()), 1)


def test_roll_up_captions_give_each_line_once():
    captions = (
        "WEBVTT\n\n00:00.000 --> 00:01.000\n \nwe<00:00.500><c> met</c>\n\n"
        "00:01.000 --> 00:01.010\nwe met\n \n\n"
        "00:01.010 --> 00:02.000\nwe met\nwe<00:01.500><c> met</c>\n\n"
        "00:02.000 --> 00:02.010\nwe met\n \n\n"
        "00:02.010 --> 00:03.000\nwe met\ntoday\n"
    )
    assert counts("-r r -h h.vtt", {"r": "we met we met today", "h.vtt": captions}) == (0, 5, 1)
