"""Sound in the report, played from real files."""

import json
import wave
from pathlib import Path

import pytest

from support.commands import in_empty_folder, output, refusal, run  # noqa: F401

STATE = "audio => [decodeURIComponent(audio.currentSrc).split('/').pop(), audio.currentTime]"


def record(name, seconds):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\0\x10\0\xf0" * 4000 * seconds)


def manifest(*rows):
    return "".join(json.dumps({"text": "a b", "pred_text": "a c"} | row) + "\n" for row in rows)


def played(report, selector, text=None):
    """Clicks, and gives the file and the place at which sound then starts."""
    audio = report.page.locator("audio")
    audio.evaluate("audio => { audio.pause(); audio.muted = true; }")
    report.settle().click(selector, text)
    report.page.wait_for_function(
        "audio => !audio.paused && audio.readyState > 2 && !audio.seeking",
        arg=audio.element_handle(),
    )
    name, time = audio.evaluate(STATE)
    return name, pytest.approx(time - 0.7, abs=0.75)


def test_each_utterance_plays_its_file(open_report):
    record("data/clips/a #1.wav", 3)
    record("data/long.wav", 30)
    rows = manifest(
        {"audio_filepath": "clips/a #1.wav"},
        {"audio_filepath": "long.wav", "offset": 20, "duration": 4},
        {"audio_filepath": "gone.wav"},
    )
    result = run("data/m.jsonl --audio audio_filepath --report r.html", {"data/m.jsonl": rows})
    assert "no sound file for 1 utterance" in result.stderr
    report = open_report(Path("r.html").read_text("utf-8"), sound=True)
    assert played(report, "#list .utterance:nth-child(1) .play") == ("a #1.wav", 0)
    assert played(report, "#list .utterance:nth-child(2) .play") == ("long.wav", 20)
    assert "No sound file" in report.texts("#list .utterance header")[2]


def test_a_word_plays_from_its_time(open_report):
    record("sound/call.wav", 30)
    files = {
        "r/call.txt": "good morning all",
        "h/call.ctm": "call 1 1 .5 good\ncall 1 12 .5 mourning\ncall 1 25 .5 all\n",
    }
    output("-r r -h h --audio sound --report r.html", files)
    report = open_report(Path("r.html").read_text("utf-8"), sound=True)
    assert played(report, "#list .cell", "mourning") == ("call.wav", 12)
    assert played(report, "#list .cell", "good") == ("call.wav", 1)


def test_a_clip_that_was_cut_from_its_recording_plays_from_its_start(open_report):
    record("a.wav", 3)
    output(
        "t.csv --audio file --report r.html",
        {"t.csv": "file,start,end,ref,hyp\na.wav,100,103,a,b\n"},
    )
    assert played(open_report(Path("r.html").read_text("utf-8"), sound=True), ".play") == (
        "a.wav",
        0,
    )


def test_without_the_flag_no_path_is_written(open_report):
    rows = [
        {"audio_filepath": f"/home/private/{n}.wav", "source": f"/home/private/all{n % 2}.flac"}
        for n in range(8)
    ]
    output("m.jsonl --report r.html", {"m.jsonl": manifest(*rows)})
    report = open_report(Path("r.html").read_text("utf-8"))
    assert report.ids() == [f"{n}.wav" for n in range(8)]
    assert "private" not in report.page.content()
    assert report.page.locator("audio, .play").count() == 0
    assert "no column and no folder" in refusal(
        "m.jsonl --report s.html --per-pair p.csv --audio sounds"
    )
    assert not Path("p.csv").exists()


def test_suspects_are_listed_shown_and_played(open_report):
    record("u1.wav", 3)
    record("u2.wav", 3)
    rows = "id,ref,a,b,c\nu0,no,no,no,now\nu1,so yes,so yes <b>,so yes <b>,oh yes <b>\n"
    rows += "u2,up in 202 now,up in 2020 now,in 2020 now,up in 2020 how\n"
    line = "t.csv --hyp-col a --hyp-col b --hyp-col c --baseline b --suspects --audio ."
    output(f"{line} --report r.html", {"t.csv": rows})
    report = open_report(Path("r.html").read_text("utf-8"), sound=True)
    assert report.ranking("suspect-list") == [
        ("202 → 2020", "up in 202 now u2"),
        ("(nothing) → <b>", "so yes u1"),
    ]
    assert played(report, "#suspect-list .play") == ("u2.wav", 0)
    assert report.click("#suspect-list .ranked").ids() == ["u2"]
    assert report.texts("#list .sought .heard") == ["2020"]
