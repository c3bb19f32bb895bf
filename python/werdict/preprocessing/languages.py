"""The built-in stages, for any language."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from werdict.preprocessing import normalization as steps
from werdict.preprocessing.normalization import Normalizer
from werdict.preprocessing.tokenization import (
    Tokenizer,
    keep_symbols_and_punctuation_pattern,
    strip_punctuation_keep_symbols_pattern,
)

PUNCTUATION = tuple('.,!?;:/()-"“”„«»¡¿…。，、！？：；（）「」『』《》।॥،؛؟۔։።፣။၊។')
"""The marks that `with_punctuation` keeps and that `per` counts."""

# These languages spell other Latin letters in ASCII. All the rest keep every diacritic.
_KEPT_LETTERS = {"en": "", "da": "æøå", "de": "äöüßẞ", "fr": "àâäçéèêëîïôöùûüÿœæ"}
_DOTLESS_I = ("tr", "az", "crh", "gag")
# As in `Lehrer:innen`, `EU:n` and `S:t`.
_COLON_IN_WORDS = ("de", "fi", "fin", "sv", "swe")


@cache
def built_in_stages(code: str) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Standardizers, tokenizers and normalizers by name, for a result of `primary_language`."""
    standardizer = Normalizer(
        [
            steps.nfc,
            steps.normalize_apostrophe_variants,
            steps.normalize_hyphen_variants,
            steps.normalize_slash_variants,
        ],
        "default",
    )
    words = partial(_word_tokenizer, inner_colon=code in _COLON_IN_WORDS)
    tokenizers = {
        "default": words("default", "-/'" if code == "fr" else "-/"),
        "with_punctuation": _punctuation_tokenizer(),
        "key_term": words("key_term", "-/'"),
        "orthographically_complex_term": words("orthographically_complex_term", "/'"),
    }
    letters: Any = steps.expand_ligatures
    if code in _KEPT_LETTERS:
        kept = _KEPT_LETTERS[code] + _KEPT_LETTERS[code].upper()
        letters = steps.transliterate_latin_letters, {"preserve": kept} if kept else None
    lowercase = steps.turkish_lowercase if code in _DOTLESS_I else steps.lowercase
    # Lower case and dropped joiners can leave a letter and a mark that compose.
    cased = [steps.remove_invisibles, steps.nfc, letters, steps.transliterate_symbols]
    normalizers = {
        "default": Normalizer([lowercase, *cased], "default"),
        "cased": Normalizer(cased, "cased"),
    }
    return {"default": standardizer}, tokenizers, normalizers


@cache
def _word_tokenizer(name: str, splitters: str, inner_colon: bool) -> Tokenizer:
    pattern = strip_punctuation_keep_symbols_pattern(splitters, inner_colon=inner_colon)
    return Tokenizer(pattern, name, stops_at_spaces=True)


@cache
def _punctuation_tokenizer() -> Tokenizer:
    pattern = keep_symbols_and_punctuation_pattern("".join(PUNCTUATION))
    return Tokenizer(pattern, "with_punctuation", stops_at_spaces=True)
