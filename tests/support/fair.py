"""Scoring under `fair`."""

import werdict


def errors(reference, hypothesis, language="en", **options):
    return werdict.score(
        reference, hypothesis, normalize="fair", language=language, **options
    ).errors
