"""The rules of `fair`. The Rust tests hold what is true of any text, such as idempotence."""

import pytest

import werdict


def fair(text, language="en"):
    return werdict.normalize(text, "fair", language=language)


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


# Each line is the output, and then texts that give it.
ENGLISH = """
$25 | twenty five dollars | $ 25 | 25 dollars | $25.00 | 25$ | Twenty-Five Dollars
$1 | a dollar | one dollar
$2.07 | two dollars and seven cents | $2 and 7 cents | 2 dollars 7 cents
$0.50 | fifty cents | 50¢ | $.5 | $0.5
$1500000 | $1.5 million | one and a half million dollars | $1.5m | a million and a half dollars
-€33000000 | negative €33 million | minus thirty three million euros | €-33,000,000
£5.20 | £5 and twenty pence
180 pounds | one hundred eighty pounds
$5 $10 | $5-10 | $5-$10
2 $20 bills | two twenty dollar bills
type 2 diabetes | type two diabetes | type-2 diabetes
3.5% | three point five percent | 3.5 per cent | 3.50 % | three and a half percent
0.05 | point oh five | oh point oh five | zero point zero five | .05
at this point 5 people | at this point five people
good point oh no | Good point. Oh, no!
5 mg do not | 5mg/uh don't
5 ± 2 ÷ 3 | five ± two ÷ three
3.25 | three point twenty five | three and a quarter | 3¼ | 3 1/4
2.5 | two and a half | 2 and a half | two and one half | 2½ | 2 1/2
-5 | minus five | negative 5 | −5
2 plus 2 equals 4 | 2+2=4 | two plus two equals four
negative +5 mg | negative, 5 mg | Negative. Five milligrams
1/2 tablet | one half tablet | ½ tablet
2/3 | two thirds | two-thirds
3/4 of an inch | three quarters of an inch
3 quarters of growth | three quarters of growth
2 0.5 | 2, 1/2 | two one-half
100 | a hundred | one hundred | hundred
105 | one hundred and five | a hundred five
2500 | twenty five hundred | 2,500 | two thousand, five hundred | 25 hundred
500000 | half a million | a half million | 5 hundred thousand | 5,00,000
2500000 | 2 million 500 thousand | two point five million
1000000000 | 1,000 million | a billion | one thousand million
between 100 and 200 | between one hundred and two hundred
5000000 and 6000000 | five million and six million
5000000 10% more | five million, ten percent more
2 3 | two three | 2-3
20 5 | twenty, five | twenty. Five
15 20% | fifteen twenty percent
1998 | nineteen ninety eight | nineteen hundred and ninety-eight
2008 | twenty oh eight | two thousand and eight
1066 | ten sixty six
june 1 2020 | June one twenty twenty
2020 1st quarter | twenty twenty first quarter | two thousand twenty first quarter
1990s | nineteen nineties | 1990's
90s | nineties | '90s
9th | ninth
21st | twenty-first
1000th | one thousandth | 1,000th
10:00 am | ten a.m. | 10:00 AM | 10am | ten A M | ten o'clock a.m.
10:30 pm | ten thirty p.m. | 10.30pm | half past ten PM
9:05 | 09:05
9:05 am | nine oh five a.m. | 905 am | 9 05 am
4 10:00 pm | 4-10 pm
2 50 | two fifty
3/4/2021 | 3-4-2021
10:00 | ten o'clock | 10 o’clock
3:15 | a quarter past three
at 12:45 | at quarter to one | at a quarter to 1
this quarter to 5 | this quarter to five
5 mg | five milligrams | 5mg | 5.0 milligrammes
5 mcg | 5 µg | five micrograms
5 μm | 5um | five micrometres
2 mg per kg | 2 mg/kg | two milligrams per kilogram
50 km per h | 50 km/h | fifty kilometres per hour
37 degrees c | 37°C | 37℃ | thirty seven degrees Celsius
5 megawatts | 5 MW | five megawatts
the milligram | the milligramme
q 3 | Q3 | Q three
covid 19 | COVID-19 | covid19 | Covid nineteen
123 | ١٢٣ | １２３ | ๑๒๓ | १२३
we do not know | we don’t know
it is | it's
it has been | it's been | it's, uh, been
john has been | John's been
i would have | I'd've | I would've
we had better | we'd better
can not | can't | cannot
will not | won't
going to | gonna
the color | um the colour | The, uh, color
the neighbor's organization | the neighbour's organisation
mister and missus li | Mr. and Mrs Li | Mr & Mrs. Li
r and d | R&D
the us | the U.S.
example dot com | example.com
kim dot lee at example dot org | Kim.Lee@example.org.
www dot a dash b dot de slash c | www.a-b.de/c
example dot com based | example.com-based
write to kim at example dot org or not | write to...kim@example.org...or not
5 G | 5G | five G
5 mM | 5mM
so yes | uhhh so ummm yes hmm | hm, so mmm yes
mhm | mm-hmm | mm hmm
5 mm | 5 mm hmm
cancellation | cancelation
it ended we left | It ended.We left
uhhuh | uh-huh | uh huh
the cat | the <unk> cat | [MUSIC] the [BLANK_AUDIO] cat</s> | <|en|>the cat
5 mg oral | 5 mg (oral)
"""

DIFFERENT = """
one dollar | one euro
5 mg (oral) | 5 mg (iv)
K < 3.5 and Na > 140 | K < 5.5 and Na > 140
K <3.5 and Na> 140 | K <5.5 and Na> 140
take [5] | take [6]
take [two tablets] | take
-5 | 5
negative, 5 | -5
1/2 tablet | 1-2 tablet
1/2 | 1 2
2, 1/2 | 2.5
$0.5 | $0.05
007 | 7
3.10 | 3.1
3,5 | 35
1,2,3 | 123
1,000 million | 1,000
two three | 23
10:30 | 1030
10:30 | 10 30
ten a.m. | ten p.m.
5% | 5
5 mg | 5 mcg
5 MW | 5 mW
5um | 5
10² | 102
a 5 mm screw | a 5 screw
John's book | John is book
to the ER | to the
the U.M. campus | the campus
uh-uh | uh-huh
uh-uh | uh
oh no | 0 no
Main St | main saint
an acre | an acer
"""

# The language, and then texts that are equal in it.
FOLDED = """
zh | 國語學習 | 国语学习
zh-Hant | 後來頭髮乾了 | 后来头发干了
yue | 廣東話 | 广东话
ru | ёлка ещё | елка еще
ru | замо́к | замок | ЗА́МОК
ar | فَتَحَ البَابَ | فتح الباب
ar | أحمد إلى آخر ٱلله | احمد الي اخر الله
ar | هٰذا ٣٫٥ | هذا 3.5
fa | کِتاب ۱۲ | کتاب 12
he | שָׁלוֹם | שלום
vi | hòa thủy khỏe | hoà thuỷ khoẻ
de | 2400 | 2.400 | 2 400
fr | 1234567,5 | 1 234 567,5
hi | 1234567 | 12,34,567
hi | वह आया। | वह आया ¦
hy | Ինչպե՞ս | ինչպես
ja | すご〜い | すご～い
de | [Musik] ja ３ | ja 3
th | ๑๒ | 12
"""

KEPT = """
zh | 三个 | 3个
ru | мой | мои
ar | مدرسة | مدرسه
ar | سؤال | سوال
ar | بئر | بير
fa | آب | اب
he | שלום | שלומ
vi | hòa | hóa
vi | hòa | hoa
hi | ज़रा | जरा
ja | 國 | 国
ja | 今日 | きょう
de | um zwei | zwei
de | 1/2 | 1-2
de | 1,000 | 1000
de | 2,400 | 2400
de | 0.400 | 400
de | 1/2 500 | 1/2500
mul | 2.400 | 2400
de | -€5 | €5
fr | six | 6
"""


@pytest.mark.parametrize("row", rows(ENGLISH.replace("<|en|>", "<¦en¦>")), ids=lambda row: row[0])
def test_english_is_written_one_way(row):
    texts = [text.replace("¦", "|") for text in row]
    assert fair(texts) == [row[0]] * len(row)


@pytest.mark.parametrize(("one", "other"), rows(DIFFERENT))
def test_different_things_stay_different(one, other):
    assert fair(one) != fair(other)


@pytest.mark.parametrize("row", rows(FOLDED))
def test_a_language_folds_its_own_variants(row):
    language, *texts = (cell.replace("¦", "|") for cell in row)
    assert len(set(fair(texts, language))) == 1


@pytest.mark.parametrize(("language", "one", "other"), rows(KEPT))
def test_a_language_keeps_its_distinctions(language, one, other):
    assert fair(one, language) != fair(other, language)
