"""What recognizers and speech services return for a recording."""

import json

import pytest

from support.commands import counts, read_segments, refusal, rows_of, systems, write

SPOKEN = "Hello, world. Bye."
# Each word as it is written, its start and end in milliseconds, and its speaker.
WORDS = [("Hello,", 100, 300, 1), ("world.", 300, 700, 1), ("Bye.", 1100, 1400, 2)]
PHRASES = [("Hello, world.", 100, 700, 1), ("Bye.", 1100, 1400, 2)]


def each(make, rows=WORDS):
    return [make(text, start / 1000, end / 1000, speaker) for text, start, end, speaker in rows]


def with_marks(word, mark):
    """For services whose punctuation is an item of its own."""
    pairs = each(lambda text, *rest: [word(text[:-1], *rest), *mark(text[-1], *rest)])
    return [item for pair in pairs for item in pair]


def google_words(time, **more):
    return each(
        lambda text, start, end, speaker: (
            {"word": text, "startTime": time(start), "endTime": time(end)}
            | dict.fromkeys(more, speaker)
        )
    )


def as_duration(at):
    return f"{at:.3f}s"


def as_nanos(at):
    return {"seconds": str(int(at)), "nanos": round(at % 1 * 1e9)}


DEEPGRAM_WORDS = each(
    lambda text, start, end, speaker: {
        "word": text[:-1].lower(),
        "punctuated_word": text,
        "start": start,
        "end": end,
        "speaker": speaker,
    }
)
IBM = {
    "result_index": 0,
    "results": [
        {
            "final": False,
            "alternatives": [{"transcript": "Hell ", "timestamps": [["Hell", 0.1, 0.2]]}],
        },
        {
            "final": True,
            "alternatives": [
                {"transcript": f"{SPOKEN} ", "timestamps": each(lambda *fields: list(fields[:3]))},
                {"transcript": "wrong "},
            ],
        },
    ],
    "speaker_labels": each(
        lambda _, start, end, who: {"from": start, "to": end, "speaker": who, "final": end > 1}
    ),
}
GOOGLE = {
    "results": [
        {"alternatives": [{"transcript": "Hello, world.", "words": google_words(as_duration)[:2]}]},
        {
            "alternatives": [
                {"transcript": " Bye.", "words": google_words(as_duration)[2:]},
                {"transcript": "x"},
            ]
        },
        {"alternatives": [{"words": google_words(as_duration, speakerTag=True)}]},
    ]
}
GOOGLE_2 = {
    "results": [
        {
            "alternatives": [
                {"transcript": SPOKEN, "words": google_words(as_nanos, speakerLabel=True)}
            ]
        }
    ]
}
RESULTS = {
    "Deepgram": {
        "metadata": {},
        "results": {
            "channels": [
                {
                    "alternatives": [
                        {"transcript": SPOKEN, "words": DEEPGRAM_WORDS},
                        {"transcript": "x"},
                    ]
                }
            ],
            "utterances": [{"transcript": SPOKEN, "words": DEEPGRAM_WORDS}],
        },
    },
    "Amazon": {
        "jobName": "a",
        "status": "COMPLETED",
        "results": {
            "transcripts": [{"transcript": SPOKEN}],
            "items": with_marks(
                lambda text, start, end, _: {
                    "type": "pronunciation",
                    "start_time": str(start),
                    "end_time": str(end),
                    "alternatives": [{"content": text}],
                },
                lambda mark, *_: [{"type": "punctuation", "alternatives": [{"content": mark}]}],
            ),
            "speaker_labels": {
                "segments": each(
                    lambda _, start, end, who: {
                        "start_time": str(start),
                        "speaker_label": str(who),
                    },
                    PHRASES,
                )
            },
        },
    },
    "Google": GOOGLE,
    "Google, as an operation": {"name": "1", "done": True, "response": GOOGLE},
    "Google, with nanos": GOOGLE_2,
    "Google, as a batch": {"results": {"gs://a/b.wav": {"transcript": GOOGLE_2}}},
    "Speechmatics": {
        "format": "2.9",
        "results": with_marks(
            lambda text, start, end, who: {
                "type": "entity",
                "start_time": start,
                "end_time": end,
                "alternatives": [{"content": text, "speaker": str(who)}],
                "spoken_form": [{"alternatives": [{"content": "x"}]}],
            },
            lambda mark, *_: [
                {
                    "type": "punctuation",
                    "attaches_to": "previous",
                    "alternatives": [{"content": mark}],
                }
            ],
        ),
    },
    "Rev": {
        "monologues": [
            {
                "speaker": speaker,
                "elements": [
                    element
                    for text, start, end, who in WORDS
                    if who == speaker
                    for element in (
                        {
                            "type": "text",
                            "value": text[:-1],
                            "ts": start / 1000,
                            "end_ts": end / 1000,
                        },
                        {"type": "punct", "value": text[-1]},
                        *[{"type": "punct", "value": " "}] * (text == "Hello,"),
                    )
                ],
            }
            for speaker in (1, 2)
        ]
    },
    "IBM": IBM,
    "IBM, as a job": {"id": "1", "status": "completed", "results": [IBM]},
    "AssemblyAI": {
        "id": "1",
        "status": "completed",
        "error": None,
        "text": SPOKEN,
        "words": [
            dict(zip(("text", "start", "end", "speaker"), word, strict=True)) for word in WORDS
        ],
    },
    "ElevenLabs": {
        "language_code": "en",
        "text": SPOKEN,
        "words": [
            {
                "text": item,
                "type": kind,
                "start": start / 1000,
                "end": end / 1000,
                "speaker_id": who,
            }
            for text, start, end, who in WORDS
            for item, kind in ((text, "word"), (" ", "spacing"))
        ],
    },
}
BY_PHRASE = {
    "Azure": {
        "combinedRecognizedPhrases": [{"channel": 0, "lexical": "x", "display": SPOKEN}],
        "recognizedPhrases": [
            {
                "speaker": who,
                "offset": "PT0.1S",
                "offsetInTicks": start * 1e4,
                "durationInTicks": (end - start) * 1e4,
                "nBest": [{"lexical": "x", "display": text}, {"display": "x"}],
            }
            for text, start, end, who in PHRASES
        ],
    },
    "Azure, fast": {
        "combinedPhrases": [{"text": SPOKEN}],
        "phrases": [
            {
                "text": text,
                "offsetMilliseconds": start,
                "durationMilliseconds": end - start,
                "speaker": who,
            }
            for text, start, end, who in PHRASES
        ],
    },
    "whisperX": {
        "segments": each(
            lambda text, start, end, who: {
                "text": text,
                "start": start,
                "end": end,
                "speaker": who,
            },
            PHRASES,
        ),
        "word_segments": DEEPGRAM_WORDS,
    },
    "whisper.cpp": {
        "transcription": [
            {"text": f" {text}", "offsets": {"from": start, "to": end}, "speaker": str(who)}
            for text, start, end, who in PHRASES
        ]
    },
}


@pytest.mark.parametrize("name", [*RESULTS, *BY_PHRASE])
def test_a_result_is_one_document_with_its_times_and_speakers(name):
    write({"r.txt": SPOKEN, "h.json": json.dumps({**RESULTS, **BY_PHRASE}[name], indent=1)})
    assert counts("-r r.txt -h h.json") == (0, 3, 1)
    read = read_segments("h.json")
    rows = zip(map(str.strip, read.text), read.start, read.end, map(int, read.speaker), strict=True)
    assert list(rows) == each(lambda *fields: fields, WORDS if name in RESULTS else PHRASES)


def test_vendors_folders_are_compared_in_one_command():
    write({"refs/a.txt": SPOKEN, "refs/b.txt": "Hello, word. Bye."})
    vendors = {
        f"v{number}": result for number, result in enumerate({**RESULTS, **BY_PHRASE}.values())
    }
    write(
        {f"{name}/{clip}.wav.json": json.dumps(it) for name, it in vendors.items() for clip in "ab"}
    )
    scored = systems("-r refs " + " ".join(f"-h {name}" for name in vendors))
    assert [(it["name"], it["errors"], it["pairs"]) for it in scored] == [
        (it, 1, 2) for it in vendors
    ]


@pytest.mark.parametrize(
    "result",
    [
        {"results": {"channels": [{"alternatives": [{"transcript": "", "words": []}]}]}},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"totalBilledTime": "2s", "requestId": "1"},
        {"results": [{"alternatives": [{}]}]},
        {"results": []},
        {"combinedRecognizedPhrases": [], "recognizedPhrases": []},
        {"job": {"id": "1"}, "results": []},
        {"monologues": []},
        {"result_index": 0, "results": []},
        {"id": "1", "status": "completed", "text": "", "words": []},
        {"segments": [], "word_segments": []},
        {"systeminfo": "", "transcription": []},
    ],
)
def test_silence_is_an_empty_transcript(result):
    assert counts("-r r.txt -h h.json", {"r.txt": "a b", "h.json": json.dumps(result)}) == (2, 2, 1)


@pytest.mark.parametrize(
    "result",
    [
        {"id": "1", "status": "error", "error": "no audio", "text": None},
        {"id": "1", "status": "processing", "text": None, "words": None},
        {"err_code": "Bad Request", "err_msg": "corrupt data"},
        {"jobName": "a", "status": "FAILED", "results": {"transcripts": []}},
        {"TranscriptionJob": {"TranscriptionJobStatus": "FAILED"}},
        {"name": "1", "done": True, "error": {"code": 3, "message": "bad encoding"}},
        {"results": {"gs://a/b.wav": {"error": {"code": 3, "message": "bad encoding"}}}},
        {"status": "Failed", "properties": {"error": {"code": "InvalidData"}}},
        {"code": "InvalidRequest", "message": "no audio"},
        {"job": {"id": "1", "status": "rejected"}},
        {"id": "1", "status": "failed", "failure": "download_failure"},
        {"detail": {"status": "quota_exceeded", "message": "no credit"}},
    ],
)
def test_a_failed_job_is_an_error_that_names_the_file(result):
    message = refusal("-r r -h h", {"r/a.txt": "a", "h/a.json": json.dumps(result)})
    assert "a.json: the job failed" in message


def test_channels_are_put_in_the_order_of_the_conversation():
    channels = [
        {"alternatives": [{"transcript": " ".join(it["word"] for it in words), "words": words}]}
        for words in (DEEPGRAM_WORDS[::2], DEEPGRAM_WORDS[1:2])
    ]
    write({"r.txt": SPOKEN, "h.json": json.dumps({"results": {"channels": channels}})})
    assert counts("-r r.txt -h h.json") == (0, 3, 1)
    assert list(read_segments("h.json").speaker) == ["0/1", "0/2", "1/1"]


def test_punctuation_attaches_as_speechmatics_says():
    items = [
        ("¿", "next"),
        ("for", None),
        ("-", "both"),
        ("sure", None),
        ("&", "none"),
        ("so", None),
        ("?", ""),
    ]
    results = [
        {
            "type": "word" if side is None else "punctuation",
            "attaches_to": side,
            "alternatives": [{"content": text}],
        }
        for text, side in items
    ]
    files = {"r.txt": "¿for-sure & so?", "h.json": json.dumps({"results": results})}
    assert counts("-r r.txt -h h.json", files) == (0, 3, 1)


@pytest.mark.parametrize(
    ("key", "pieces", "spoken"),
    [
        (
            "transcription",
            ["", " Americans", ",", " un", "believ", "able"],
            "Americans, unbelievable",
        ),
        ("transcription", ["今天天气", "很好"], "今天天气很好"),
        ("segments", [" Americans", ",", " ask"], "Americans, ask"),
        ("segments", [" Hello.", "How are you?"], "Hello. How are you?"),
        ("segments", ["今天天气，", "很好"], "今天天气，很好"),
    ],
)
def test_segments_are_joined_as_they_were_cut(key, pieces, spoken):
    files = {"r.txt": spoken, "h.json": json.dumps({key: [{"text": text} for text in pieces]})}
    assert counts("-r r.txt -h h.json -c", files) == (0, len(spoken), 1)


def test_whisperx_words_keep_their_own_times_and_speakers():
    words = [{"word": "a", "start": 0.1, "end": 0.2, "speaker": "B"}, {"word": "7"}]
    segments = [
        {"text": "x", "start": 0, "end": 0.1},
        {"text": "a 7", "speaker": "A", "words": words},
    ]
    write({"h.json": json.dumps({"segments": segments})})
    read = read_segments("h.json")
    assert rows_of(read, "text speaker start end") == [
        ("x", None, 0, 0.1),
        ("a", "B", 0.1, 0.2),
        ("7", "A", 0.2, 0.2),
    ]
    assert rows_of(read.pieces[1], "text start") == [("a", 0.1)]


@pytest.mark.parametrize("path", ["data.parts[].best[0].said", "data.parts.best.0.said"])
def test_a_dotted_path_reads_any_other_layout(path):
    parts = [{"best": [{"said": text}, {"said": "x"}]} for text in ("a b", "c")]
    write({"r/1.txt": "a b c", "h/1.json": json.dumps({"id": 7, "data": {"parts": parts}})})
    assert "--hyp-col" in refusal("-r r -h h")
    assert counts(f"-r r -h h --hyp-col {path}") == (0, 3, 1)
    row = {"ref": "a b d", "data": {"parts": parts}}
    assert counts(f"t.jsonl --hyp-col {path}", {"t.jsonl": f"{json.dumps(row)}\n" * 2}) == (2, 6, 2)


def test_a_path_that_leads_nowhere_is_not_ignored():
    files = {"r.txt": SPOKEN, "h.json": json.dumps(RESULTS["Deepgram"])}
    assert "no text at 'results.typo'" in refusal(
        "-r r.txt -h h.json --hyp-col results.typo", files
    )


def test_fields_of_an_unknown_layout_are_not_taken_for_ids():
    files = {"r/a.txt": "hello", "h/a.json": '{"result": "hello", "language": "en"}'}
    assert "--hyp-col" in refusal("-r r -h h", files)
    assert counts("-r r -h h --hyp-col result") == (0, 1, 1)
