"""Files that are made to take long or to fill the memory are read or refused at once."""

import gzip
import subprocess

import pytest

from support.commands import WERDICT, counts, refusal, write
from werdict.readers import source

LONG = 300_000
CUE = "WEBVTT\n\n00:00.000 --> 00:01.000\na "
# A pattern that is quadratic in these takes minutes, and one that is exponential never ends.
SLOW = {
    "voice.vtt": CUE + "<v" + " " * LONG + "b",
    "tags.vtt": CUE + "<u>" * LONG,
    "ruby.vtt": CUE + "<rt>" + "<" * LONG,
    "styles.vtt": CUE + "{\\" * LONG,
    "times.srt": "1\n00:00:00,000" + " " * LONG + "x\n",
    "almost-ctm.txt": "a 1 0.1 0.2 word 0.951234\n" * 29 + "the end\n",
    "almost-stm.txt": "a 1 ann 0.1 0.2 word  \n" * 29 + "the end\n",
    "dots.csv": "id,text\n" + "a." * LONG + "/b,word\n",
    "braces.trn": "{a " * LONG + "(s_1)\n",
    "colons.txt": ("a:" + " " * LONG) * 2 + "b\n",
    "digits.txt": ("1" * 290 + "a- b\n") * 2000,
    "comments.stm": ";;" + "\n" * LONG + "a 1 ann 0 1 <x> b\na 1 ann 1 2 c\n",
}


@pytest.mark.parametrize("name", SLOW)
def test_reading_takes_time_in_proportion_to_the_file(name):
    write({name: SLOW[name], "r.csv": "id,text\nx,a\n"})
    command = [*WERDICT, "-r", "r.csv", "-h", name]
    assert subprocess.run(command, capture_output=True, timeout=30).returncode in (0, 2)


@pytest.mark.parametrize("filler", [b"\n", b" "])
@pytest.mark.parametrize("flags", ["", "--encoding cp1252", "--format parquet"])
def test_a_file_that_unpacks_to_too_much_is_refused(monkeypatch, filler, flags):
    monkeypatch.setattr(source, "_MOST_UNPACKED", 10**6)
    write({"h.gz": gzip.compress(b"a" + filler * 2 * 10**6)})
    assert "h.gz: this unpacks to over 1 MB" in refusal(f"-r h.gz -h h.gz {flags}")


def test_a_large_file_that_packs_as_text_does_is_read(monkeypatch):
    monkeypatch.setattr(source, "_MOST_UNPACKED", 1000)
    write({"h.gz": gzip.compress(" ".join(f"w{n}" for n in range(1000)).encode())})
    assert counts("-r h.gz -h h.gz") == (0, 1000, 1)
