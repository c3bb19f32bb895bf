"""Subtitles, Whisper's JSON and folders."""

import json
import re

import pytest

from support.commands import counts, read_segments, refusal, rows_of, run, write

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
    "whisper.json": json.dumps(
        {"text": SPOKEN, "segments": [{"id": 0, "text": SPOKEN.upper()}]}, indent=1
    ),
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


def subtitles(*cues):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{cue}\n\n" for n, cue in enumerate(cues, 1)
    )


def assert_says(spoken, name, content):
    assert counts(f"-r r -h {name} -c --spaces count", {"r": spoken, name: content}) == (
        0,
        len(spoken),
        1,
    )


@pytest.mark.parametrize(
    ("cues", "spoken"),
    [
        (["<u>hello</u> world", "hello <u>world</u>"], "hello world"),
        (["a b", "<u>a</u> b", "a b", "a <u>b</u>", "<u>c</u>"], "a b c"),
        (["<u>a</u> b", "a <u>b</u>", "a b", "<u>a</u> b", "a <u>b</u>"], "a b a b"),
        (["<u>a</u> 7", "<u>no</u>", "<u>no</u>", "<u>a</u>\nb", "a\n<u>b</u>"], "a 7 no no a b"),
        (["<u>a</u> b 7", "a <u>b</u> 7", "<u>a</u> b 7", "a <u>b</u> 7"], "a b 7 a b 7"),
        (["[SPEAKER_00]: <u>a</u> b", "[SPEAKER_00]: a b", "[SPEAKER_00]: a <u>b</u>"], "a b"),
        (['<font color="#0f0">a</font> b', 'a <font color="#0f0">b</font>'], "a b"),
        (["<u>今</u>天", "今<u>天</u>"], "今天"),
        (["no", "no", "<u>really</u> not"], "no no really not"),
        (
            ["[SPEAKER_00]: a", "(speaker 0) b", "(speaker ?)c", "[Speaker 1] d", "Speaker B: e"],
            "a b c d e",
        ),
        ([">> a\n>>> b", "♪ c ♪", "d\\h\\he\\Nf", "&gt;&gt; g [SPEAKER_TURN]"], "a b c d e f g"),
        (["Ann Lee: a", "BOB: b\nAnn Lee: c", "Ann Lee: note: d", "e"], "a b c note: d e"),
        (["Note: a", "b", "Note: c", "d", "[music] e"], "Note: a b Note: c d [music] e"),
        (["今天天气\n很好，", "我们去公园"], "今天天气很好，我们去公园"),
        (["今天 天气", "很 好"], "今天 天气 很 好"),
        (["1:02.345, a record.", "10:30.000"], "1:02.345, a record. 10:30.000"),
    ],
)
def test_what_cues_say(cues, spoken):
    assert_says(spoken, "h.srt", subtitles(*cues))
    assert_says(spoken, "h.vtt", "WEBVTT\n\n" + re.sub(r",(\d00)", r".\1", subtitles(*cues)))


@pytest.mark.parametrize(
    "lines",
    [
        "[0.00s -> 1.80s]  feed the\n[1.80s -> 2.00s]  cat\n",
        "[00:00.000 --> 00:01.800] [SPEAKER_00]: feed the cat\n",
        "\n[00:00:00.000 --> 00:00:01.800]  (speaker 0) feed the cat\n\n",
        "[SPEAKER_00]: feed the cat\n",
        "SPEAKER_01: feed the cat\n",
    ],
)
def test_times_and_labels_on_lines_are_not_speech(lines):
    assert_says("feed the cat", "h.txt", lines)


def test_names_on_lines_are_labels_only_where_they_recur():
    files = {"r": "a\nb\nc\n", "h": "Ann: a\nBob: b\nAnn: c\n"}
    assert counts("-r r -h h", files) == (0, 3, 3)
    assert "speakers' labels ('Ann', 'Bob')" in run("-r r -h h").stderr
    assert counts("-r r -h h --format lines") == (3, 3, 3)
    assert counts("-r r -h h", {"h": "Note: a\nb\nc\n"}) == (1, 3, 3)


def test_cues_keep_their_speakers_and_times():
    write({"h.vtt": "WEBVTT\n\n1:00:00.100 --> 1:00:01.000\n<v.loud Ann>a</v><v Bob>b\nc\n"})
    read = read_segments("h.vtt")
    assert rows_of(read, "text speaker start") == [("a", "Ann", 3600.1), ("b c", "Bob", 3600.1)]


def test_milliseconds_that_were_not_carried_or_padded():
    times = ["01,50", "01,500", "01,1000"]
    cues = [
        f"00:00:{at} --> 00:00:03,000\n{text}\n\n" for at, text in zip(times, "abc", strict=True)
    ]
    assert_says("a b c", "h.srt", "".join(cues))


def test_youtubes_header_and_a_malformed_setting():
    header = "WEBVTT\nKind: captions\nStyle:\n::cue(c.x) { color: rgb(204,204,204);\n }\n##\n\n"
    assert_says("a", "h.vtt", f"{header}00:00.000 --> 00:01.000 align:start 50% :x\na\n")


@pytest.mark.parametrize(
    ("rows", "spoken"), [('0\t900\t"go now"\n', '"go now"'), ('0\t1\t"a\n1\t2\tb"\n', '"a b"')]
)
def test_whispers_tsv_is_never_quoted(rows, spoken):
    assert_says(spoken, "h.tsv", f"start\tend\ttext\n{rows}")
    assert read_segments("h.tsv").end[0] < 1


def test_whispers_five_files_for_a_clip_are_read_once():
    for clip, cues in {"a": ["x y", "z"], "quiet": []}.items():
        rows = "".join(f"{n}000\t{n}900\t{cue}\n" for n, cue in enumerate(cues, 1))
        write(
            {
                f"h/{clip}.txt": "".join(f"{cue}\n" for cue in cues),
                f"h/{clip}.srt": subtitles(*cues),
            }
        )
        write(
            {
                f"h/{clip}.vtt": "WEBVTT\n\n" + subtitles(*cues),
                f"h/{clip}.tsv": f"start\tend\ttext\n{rows}",
            }
        )
        write({f"h/{clip}.json": json.dumps({"text": " ".join(cues), "segments": []})})
    assert counts("-r r -h h", {"r/a.txt": "x y z", "r/quiet.txt": "oh"}) == (1, 4, 2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("p.xml", "<PcGts/>", "markup"),
        ("p.txt", '<?xml version="1.0"?>\n<PcGts>a</PcGts>', "markup"),
        ("p", "<page>\n<line>a</line>\n" + "<line>b</line>\n" * 50 + "</page>", "markup"),
        ("p.txt", "<!DOCTYPE html>\n<p>a", "markup"),
        ("p.txt", "<p class='x'>a", "markup"),
        ("a.rttm", "", "no words"),
        ("a.txt", "SPEAKER m 1 0.00 1.20 <NA> <NA> ann <NA> <NA>\n", "no words"),
    ],
)
def test_markup_and_files_without_words_are_refused(name, content, cause):
    assert cause in refusal(f"-r {name} -h {name} -c", {name: content})
    assert cause in refusal("-r f -h f", {f"f/{name}": content})


def test_tokens_in_angle_brackets_are_no_markup():
    assert_says("<unk> a <noise>", "h.txt", "<unk> a <noise>")


@pytest.mark.parametrize(
    ("cues", "spoken"),
    [
        (["a b", "a b\nc", "c\nd e", "d e\nf"], "a b c d e f"),
        (["a", "a\nb", "a\nb\nc", "b\nc\nd", "c\nd\nd"], "a b c d d"),
        (["a<00:00:01.500><c> b</c>", "a b", "c<00:00:03.500><c> d</c>", "c d"], "a b c d"),
        (["no", "no", "no", "no", "no", "no\nwell"], "no no no no no no well"),
        (["no", "no\nway"], "no no way"),
        (["open the gate", "open the gate\nnow"], "open the gate now"),
        (["a\nb", "b\nc", "d", "e", "f"], "a b b c d e f"),
    ],
)
def test_roll_up_captions_are_known_by_their_repeated_lines(cues, spoken):
    assert_says(spoken, "h.srt", subtitles(*cues))


def test_a_folder_that_holds_both_sides_is_not_scored_against_itself():
    write({"d/a.gt.txt": "blue door", "d/a.ocr.txt": "blue dear"})
    assert "'a.gt.txt', 'a.ocr.txt' differ" in refusal("-r d -h ./d/")
    write({"e/a_ref.txt": "blue door", "e/a-hyp.txt": "blue dear"})
    write({"f/ref/a.txt": "blue door", "f/hyp/a.txt": "blue dear"})
    assert "against itself" in refusal("-r e -h e")
    assert "against itself" in refusal("-r f -h f")
    write({"r/a.gt.txt": "blue door", "h/a.ocr.txt": "blue dear", "r/b.txt": "x", "h/b.txt": "x"})
    assert counts("-r r -h h --missing skip")[0] == 1
    assert counts("-r r -h r") == (0, 3, 2)
