"""Writes each language's names of units and months, from Unicode's CLDR as ICU has it.

    python tools/write_units.py > rust/core/src/align/values/units.tsv

It needs PyICU. A line has a language, its units and its months, each as `fair` spells it.
"""

import re

import icu

import werdict
from werdict.preprocessing.languages import primary_language

# Scripts without spaces have a token for each grapheme, so `words.rs` lists theirs.
LANGUAGES = """af am ar az be bg bn bs ca cs cy da de el es et eu fa fi fil fr ga gl gu ha he hi hr
hu hy id is it ka kk kn ko lt lv mk ml mn mr ms mt ne nl nn no pa pl ps pt ro ru sk sl so sq sr
sv sw ta te tr uk ur uz vi yo zu"""
UNITS = """year month week day hour minute second millisecond kilometer meter centimeter millimeter
mile inch foot tonne kilogram gram milligram microgram pound ounce liter deciliter milliliter
teaspoon tablespoon cup hectare degree percent millimole volt ampere watt kilowatt hertz
kilocalorie megabyte gigabyte"""
CURRENCIES = "USD EUR GBP"
# Between them, these have every plural form.
AMOUNTS = (0.0, 1.0, 1.5, 2.0, 3.0, 5.0, 11.0, 100.0)


def names_of(units: list[icu.MeasureUnit], locale: icu.Locale) -> list[str]:
    """Returns each unit's name in each plural form."""
    formatter = icu.NumberFormatter.withLocale(locale).unitWidth(icu.UNumberUnitWidth.FULL_NAME)
    written = (formatter.unit(unit).formatDouble(amount) for unit in units for amount in AMOUNTS)
    return [re.sub(r"\d[\d.,]*", " ", each) for each in written]


def line(language: str) -> str:
    locale = icu.Locale(language).addLikelySubtags()
    own = icu.NumberFormat.createCurrencyInstance(locale).getCurrency()
    currencies = names_of(list(map(icu.CurrencyUnit, [*CURRENCIES.split(), own])), locale)
    units = names_of(list(map(icu.MeasureUnit.forIdentifier, UNITS.split())), locale)
    # A currency's name has its country, as `US dollar` does. Other long names have common words.
    units += [word for name in currencies for word in name.split() if len(word) > 3]
    symbols = icu.DateFormatSymbols(locale)
    months = symbols.getMonths() + symbols.getMonths(symbols.STANDALONE, symbols.WIDE)
    fields = [primary_language(language)]
    for names in (units, months):
        spelled = set(werdict.normalize(names, "fair", language=language))
        fields.append(" ".join(sorted(it for it in spelled if re.fullmatch(r"[^\s\d]+", it))))
    return "\t".join(fields).rstrip()


if __name__ == "__main__":
    print(f"# From Unicode's CLDR by way of ICU {icu.ICU_VERSION}, under the Unicode License.")
    print(*map(line, LANGUAGES.split()), sep="\n")
