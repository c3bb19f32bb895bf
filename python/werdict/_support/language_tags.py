"""ISO 639 codes and BCP 47 tags."""

from __future__ import annotations

import re

_TWO_LETTER_CODES = {
    "eng": "en",
    "dan": "da",
    "deu": "de",
    "ger": "de",
    "fra": "fr",
    "fre": "fr",
    "tur": "tr",
    "aze": "az",
}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*", re.IGNORECASE | re.ASCII)


def primary_language(language: str | None) -> str:
    """The language of a code or tag, such as `de` for `deu` or `de-CH`."""
    if language is None:
        return "en"
    tag = _TAG.fullmatch(language) if isinstance(language, str) else None
    if tag is None:
        raise ValueError(
            f"language must be an ISO 639 code or a BCP 47 tag, such as 'de' or 'pt-BR', "
            f"not {language!r}"
        )
    code = tag[1].lower()
    return _TWO_LETTER_CODES.get(code, code)
