"""What `fair` forgives once it sees both sides, and what it still charges for."""

import pytest

from support.fair import errors


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


# The language, a text, and then others that say the same words.
SAME = """
en | give .25-.5 mg | give 0.25–0.5 mg | give point two five to point five milligrams
en | from -5–-3 | from -5--3 | from minus five to minus three
en | .5/.25 mg | 0.5/0.25 mg
en | '.5/.25' | 0.5/0.25
en | +/-5% | ±5% | +/− 5% | plus or minus five percent
en | -$.05 | -$0.05 | -$ 0.05 | minus five cents
en | 20/12.5 mg | 20 / 12.5 mg | twenty over twelve point five milligrams
en | 4.5/5 | four point five out of five | 4.5 out of 5
en | 7.5/325 | seven point five three twenty five
en | 50/1,000 mg | 50/1000 mg | fifty over one thousand milligrams
en | 5°F–10°F | 5°F−10°F | 5°F to 10°F
en | 5mg-10mg | 5mg−10mg | five milligrams to ten milligrams
en | -US$5 million | negative US$5 million | minus US$5 million
en | $1.2–1.4 billion | $1.2 to $1.4 billion | one point two to one point four billion dollars
en | $0.45 to $0.50 | 45-50 cents | forty five to fifty cents
en | twenty to thirty | 20–30 | 20—30 | 20 — 30 | 20--30 | 20−30
en | (555)-0142 | 555-0142
en | rate-US$5 | rate US$5
hi | -5 | माइनस पाँच
tr | %-5 | yüzde eksi beş | eksi yüzde beş
zh | -3% | 负百分之三 | 百分之负三
zh | -5度 | 零下五度 | 零下5度
zh | 他说——5个 | 他说5个
en | I see….20 came | I see. Twenty came
en | pages 5--10--12 | pages 5-10-12
en | COVID-19--20 cases | covid 19, 20 cases
en | growth...-5% | growth…-5% | growth minus five percent
en | ring 020 7946 0958 | ring oh two oh seven nine four six oh nine five eight | ring 02079460958
en | 1-888-555-0100 | one eight eight eight five five five zero one hundred | 18885550100
en | dial 800-555-0111 | dial eight hundred five five five oh triple one
en | pin 7730 | pin double seven three oh | pin seventy seven thirty | pin 7-7-3-0
en | gate B12 | gate b twelve | gate b one two
en | seat 14C on AA907 | seat fourteen c on double a nine oh seven
en | 10.0.0.1 | ten dot zero dot zero dot one
en | v2.10.3 | v two point ten point three
en | flat 315 | flat three fifteen | flat three one five | flat three hundred fifteen
en | by 3:15 | by three fifteen | by a quarter past three
en | by 14:05 | by fourteen oh five
en | open at 9:00 | open at nine | open at nine o'clock
en | only $3.15 | only three fifteen | only three dollars fifteen | only 3 dollars and 15 cents
en | only £1.05 | only one pound five | only one oh five | only one pound and five pence
en | $1.50 each | a dollar fifty each
en | $340 million | three forty million dollars
en | $5-10 | five to ten dollars | $5 to $10 | 5-10 dollars
en | 5%-8% | five to eight percent
en | 2019–2021 | twenty nineteen through twenty twenty one
en | 2020, 2021 | two thousand twenty two thousand twenty one
en | Mon-Fri | monday to friday
en | Mon.–Fri. | monday through friday
en | 9 a.m. - 5 p.m. | nine a m to five p m
en | open 24/7 | open twenty four seven
en | rated 9/10 | rated nine out of ten | rated 9 out of 10
en | a 16:9 screen | a sixteen to nine screen | a sixteen by nine screen
en | 3/4 cup | three quarters cup | three fourths cup
en | 2 1/3 cups | two and a third cups
en | 12/25/2020 | december twenty fifth twenty twenty | 12-25-2020 | December 25, 2020
en | 25.12.2020 | the twenty fifth of december twenty twenty
en | 2020-12-25 | december twenty fifth twenty twenty
en | 03/04/2021 | 3/4/2021
en | on 9 Sept | on the ninth of september
en | the 1920s | the nineteen twenties
en | the 2010s | the twenty tens
en | 125th Street | one twenty fifth street
en | he is 5'10 | he is five foot ten
en | a 20-second pause | a twenty second pause
en | 3 tsp and 2 gal | three teaspoons and two gallons
en | 16 GB at 50 Mbps | sixteen gigabytes at fifty megabits per second
en | 40 km² | forty square kilometers
en | $20/mo | twenty dollars a month | twenty dollars per month
en | 10k users | ten thousand users
en | a 5G phone | a five g phone | a 5g phone
en | 5 mM saline | five millimolar saline
en | St. Paul on Elm St | saint paul on elm street
en | Dr Kim of Oak Dr. | doctor kim of oak drive
en | Gen. Lee at No. 10 | general lee at number ten
en | the FBI | the f b i | the F.B.I. | the F. B. I.
en | jo_ann-lee@mail.example.de | jo underscore ann dash lee at mail dot example dot de
en | bigredbarn.com | big red barn dot com
en | and/or | and slash or
en | someone | some one
en | mother-in-law | motherinlaw
en | they're sure it's gone | theyre sure it has gone | they are sure it is gone
en | twenty, five | twenty five
en | $1.7 million | $1.70 million | one point seven zero million dollars
en | 415.555.2671 | 4155552671 | 415-555-2671
en | 10.1.11.12 | ten dot one dot eleven dot twelve
en | 0.5 mg | half a milligram
en | up 0.5% | up half a percent
en | 10 mL/hr | ten milliliters an hour | ten milliliters per hour
en | 3/16 inch | three sixteenths inch
en | at 07:30 | at oh seven thirty | at seven thirty
en | at 08:00 | at oh eight hundred
en | March 3-5 | march third to fifth | march third through the fifth
en | on 3-5 March | on the third to fifth of march
en | 5 Mb | five megabits | five m b
en | 5 MHz | five megahertz | 5 mhz | 5MHZ | 5 Mhz
en | 5 mHz | five millihertz | 5mHz | 5 mhz | 5 m h z
en | 5 MJ | five megajoules | 5 mj
en | 5 mJ | five millijoules | 5 mj
en | 5 Mbps | five megabits per second | 5 mbps
en | 5 MBps | five megabytes per second | 5 mbps | five m b p s
en | 5 kbps | five kilobits per second | 5 Kbps | 5 KBPS
en | 5 mM | five millimolar | five m m
en | 5 pA | five picoamperes | five p a
en | 5 mg | 5 MG | 5 Mg | five milligrams
en | Take 5 Mg/Kg Daily | take five milligrams per kilo daily
en | in kg/Kb | in kg/k b
en | in lb/in | in pounds per inch
en | in degrees F | in degrees Fahrenheit
en | rows A-F | rows a to f | rows a through f
en | x-y | x minus y
ko | 3월 20일 | 삼월 이십일
ko | 10일 | 십일
ko | 100일 | 백일
ko | 50 50 | 오십오십
id | ke-2 | kedua
de | 13 hundert | dreizehnhundert
es | el 3º | el tercero | el tercer | el 3.º | el 3°
es | la 3ª | la tercera | la 3.ª
en | 5 MB | five megabytes | 5 mb
en | it is Anna Lee | it is a double n a l double e | it is a n n a l e e
en | the S.E.C. | the SEC | the s e c
en | has T.B. | has TB | has t b
en | O.K. | OK | okay | o k
en | OK | o k
en | a Ph.D. | a PhD | a p h d
es | 1.250 euros | mil doscientos cincuenta euros | 1250 euros
es | -4 grados | menos cuatro grados
es | la 2.ª vez | la segunda vez
es | 1,5 millones | uno coma cinco millones | 1.500.000
fr | le 1er mai | le premier mai
fr | 75 % | soixante-quinze pour cent | septante-cinq pour cent
de | 102 | hundertzwei | einhundertundzwei | ein hundert zwei | eins null zwei
de | 3,5 | drei Komma fünf | 3.5
de | einhundertzwanzig | ein hundert zwanzig
de | Arbeitsamt | Arbeits Amt
nl | de 8e keer | de achtste keer
pl | z 2 psami | z dwoma psami
ru | 5-й день | пятый день
ru | 2,3 % | две целых три десятых процента
tr | %30 | yüzde otuz
zh | 2000人 | 两千人 | 二千人
zh | 第3名 | 第三名
zh | 105 | 一百零五
zh | 3万 | 30000
ja | 3.5倍 | 三点五倍
ko | 25명 | 스물다섯 명 | 이십오명
th | 21 วัน | ยี่สิบเอ็ดวัน
hi | 25 लोग | पच्चीस लोग
ar | 325 | ثلاثمائة وخمسة وعشرين | ثلاثمئة وخمسة وعشرون
de-CH | 1'000'000 | eine Million | 1’000’000 | 1.000.000
es | 1,500 | mil quinientos
es | 1,500,000 | un millón quinientos mil
es | 2 mil 500 | 2500
fil | 2 | dalawa
hr | 21 | dvadeset jedan | dvadeset i jedan
it | 108 | centotto | centootto
ja | 15,000円 | 1万5000円 | 1万5千円 | 一万五千円
ja | 120000000 | 1億2000万
ko | 15000원 | 1만 5000원 | 1만5천원
ro | 16 | șaisprezece
tr | 2020'de | iki bin yirmide
zh | 110 | 幺幺零
mul | 030 1234567 | 0301 234567
"""

DIFFERENT = """
en | give .25-.5 mg | give .25-5 mg
en | dose—.5 mg | dose 5 mg
en | .5/.25 | .5/25
en | -5–-3 | -5–3
en | -5/-3 | -5 3
en | "−5°--3°" | -5°-3°
en | -$5--$3 | -$5-$3
en | growth...-5% | growth 5%
en | +/-5% | +5%
en | -US$5 | US$5
en | -R5 million | R5 million
en | take two 0.5 mg tablets | take 2.5 mg tablets
en | 0.25-0.5 mg | 0.25/0.5 mg
en | 10/0.5 mg | ten point five milligrams
en | 2.5/5 | two point five five
en | 120 quarter | one twenty quarters
en | the 2021/2 year | the 2021 half year
ar | بارد،-5 | بارد،5
hi | ठंड।-5 | ठंड।5
zh | 晴；-5℃ | 晴；5℃
en | a loss of -USD 5 | a loss of USD 5
en | -Rs. 5 | Rs. 5
en | 5°C/-3°C | 5°C/3°C
en | -5°C--3°C | -5°C-3°C
en | plano/-0.50 | plano/0.50
en | –5––3 | –5–3
en | 2x.5 mg | 2x5 mg
en | 160/4.5 | 160/45
en | $0.45 to $0.50 | $45 to $0.50
en | $45 to $0.50 | forty five to fifty cents
en | $0.45 to $2 | forty five to two dollars
de | »-5« | »5«
pt | -R$ 5 | R$ 5
ru | –5…–7 | –5…7
tr | -%5 | %5
tr | %-5 | %5
zh | 冷。-5度 | 冷。5度
de | Wachstum…−5 | Wachstum 5
en | 205 | twenty five
en | 1005 | one hundred five
en | 1,000,200 | one thousand two hundred
en | 20/5 | twenty five
en | 1/2 | one two
en | 45 | four five
en | a 45-day wait | a four, five day wait
en | +19 | plus one, nine
en | 250 | 2 50
en | 2:50 | 250
en | 1:2 | 1-2
en | 120/80 | 120 80
en | 120/80 | 120-80
en | 1.25 mg | one twenty five milligrams
en | $250 | two fifty
en | $2.05 | two five
en | £180 | 180 lbs
en | $5-$10 | five to ten euros
en | 10:00 | 10
en | -5 | negative, five
en | 0 no | oh no
en | 3/4/2021 | 4/3/2021
en | 3/4/2021 | may fourth twenty twenty one
en | the 4th floor | the 4 floor
en | 5 Mb | five megabytes
en | 5 m | five million
en | 5G | 5 g
en | kim.lee@example.org | kim-lee@example.org
en | kim.lee@example.org | kimlee@example.org
en | a sales rep came | a sales representative came
en | he is gone | he has gone
en | its | it's
en | atypical | a typical
en | nowhere | no where
en | one of 10 | one often
en | understandable | under stand able
en | 1/2 | one to two
en | 120/80 | 120 to 80
en | 20/3 | twenty third
en | $2.50 | two fifty cents
en | 1.11.2020 | 11.1.2020
en | 192.168.1.11 | 192.168.11.1
en | 5 Mb | 5 MB
en | 5 mHz | 5 MHz
en | 5 mHz | 5 Mhz
en | 5 mHz | five megahertz
en | 5 MHz | five millihertz
en | 5mJ | 5MJ
en | 5 mPa | 5 MPa
en | 5 mWh | 5 MWh
en | 5 meV | 5 MeV
en | 128 kbps | 128 kilobytes per second
en | 128 kbps | 128 kBps
en | 5 mS | 5 ms
en | 5 pA | five pascals
en | 5 Mbps | 5 MBps
en | five Gbps | five GBps
es | 3º | 3ª
de | 3 10 | dreizehn
de | 100 3 10 | hundertdreizehn
de | 3 10 jährige | dreizehnjährige
de | 1 und 20 | einundzwanzig
fi | 20 3 | kaksikymmentäkolme
ko | 10 2월 | 십이월
en | 0.05 mg | half a milligram
en | pages 3-5 | pages third to fifth
en | the S.E.C. | the seconds
en | Ana | a double n a
de | 3,141 | dreitausendeinhunderteinundvierzig
ja | 1.500 | 千五百
ja | 1万、5000 | 15000
ja | 1万50000 | 60000
zh | 1万5 | 10005
nl | 1-11-2020 | 11-1-2020
zh | 2020-1-11 | 2020-11-1
en | 1-11-1850 | 11-1-1850
es | 21 | veinte
es | veintiuna | veintiún
es | 3 | tercero
de | 20g | zwanzig
de | 3 | dritte
de | 1,5 | fünfzehn
zh | 560 | 五六十
zh | 305 | 三百五
zh | 23 | 第二十三
ru | 2,3 | две целых три сотых
mul | 2,400 | 2.400
mul | 23 | twenty three
"""

# One value is wrong in each hypothesis.
ONE_ERROR = """
en | card 4417 | card 4418 | card four four one eight | card forty four eighteen
en | card four four one seven | card 4418 | card 417
en | id 123-45-6789 | id 123-46-6789 | id one two three four six six seven eight nine | id 123466789
en | $2.50 | $2.60 | two sixty | two dollars sixty | two dollars five
en | at 2:50 | at 2:05 | at two oh five
en | 120/80 | 120/18 | one twenty over eighteen | 130 over 90
en | 3/4/2021 | 5/4/2021 | may fourth twenty twenty two
en | take 1-2 | take 1-3 | take one to three
en | 1.5-2.5% | 1.5-3.5% | 1.5 to 3.5% | one point five to three percent
en | 1.5 to 2.5% | 1.5-3%
en | 160/4.5 | 160/4.6 | 160 over 4.6 | one sixty over four point six
en | 1/2 tablet | 1/4 tablet | a quarter tablet | three quarters tablet
en | order AB47 | order AD47 | order a d four seven
en | order a b four seven | order AD47
en | call me | call 4417 me | call four four one seven me
es | 23 años | 32 años | treinta y dos años
es | treinta y tres años | 32 años | treinta y dos años
es | son 3,5 | son 3,6 | son tres coma seis
zh | 30%的人 | 13%的人 | 百分之十三的人
zh | 二十三人 | 24人 | 二十四人
"""


@pytest.mark.parametrize("row", rows(SAME), ids=lambda row: row[1])
@pytest.mark.parametrize("unit", [None, "char"])
def test_the_same_words_cost_nothing(row, unit):
    language, text, *others = row
    for other in others:
        assert errors(text, other, language, unit=unit) == 0, other
        assert errors(other, text, language, unit=unit) == 0, other


@pytest.mark.parametrize(("language", "one", "other"), rows(DIFFERENT))
def test_different_things_cost(language, one, other):
    assert errors(one, other, language) > 0
    assert errors(other, one, language) > 0


@pytest.mark.parametrize("row", rows(ONE_ERROR), ids=lambda row: row[1])
def test_a_wrong_value_is_one_error_however_it_is_written(row):
    language, reference, *hypotheses = row
    assert [errors(reference, each, language) for each in hypotheses] == [1] * len(hypotheses)
