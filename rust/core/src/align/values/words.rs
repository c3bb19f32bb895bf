//! What a token can be in a value.

use std::sync::LazyLock;

use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory as Category;

use crate::columns::points_of_utf8;
use crate::text::is_written_unspaced;
use crate::text::normalize::fair::UNITS;

/// A set of the flags below.
pub type Roles = u32;

pub const NUMERAL: Roles = 1;
pub const ORDINAL: Roles = 1 << 1;
/// `one`, `first` or `second`, which are everyday words too.
pub const SMALL: Roles = 1 << 2;
/// A numeral with a currency's sign, or such a sign or code alone.
pub const MONEY: Roles = 1 << 3;
pub const PERCENT: Roles = 1 << 4;
pub const UNIT: Roles = 1 << 5;
/// A unit that a smaller one may follow, as in `5 feet 3 inches`.
pub const LARGER_UNIT: Roles = 1 << 6;
/// It makes a unit of the next one, as `per` and `square` do.
pub const BEFORE_UNIT: Roles = 1 << 7;
pub const MONTH: Roles = 1 << 8;
/// It joins two numerals into a range or a ratio.
pub const RANGE: Roles = 1 << 9;
/// It is said among digits, as `oh` is.
pub const AMONG_DIGITS: Roles = 1 << 10;
pub const SIGN: Roles = 1 << 11;
pub const LETTER: Roles = 1 << 12;
/// A single letter that is also a word.
pub const WORD_LETTER: Roles = 1 << 13;
/// Its script has no spaces, or writes endings against a number, so touching says nothing.
pub const UNSPACED: Roles = 1 << 14;
pub const OF: Roles = 1 << 15;
/// Between a month and its day.
pub const THE: Roles = 1 << 16;
pub const DOT: Roles = 1 << 17;
/// Any mark of an address but its `at`.
pub const MARK: Roles = 1 << 18;
pub const AT: Roles = 1 << 19;
pub const DOMAIN: Roles = 1 << 20;
/// The `at` after this is a preposition.
pub const NO_MAILBOX: Roles = 1 << 21;

const ANY_LANGUAGE: [(Roles, &str); 8] = [
    (UNIT | PERCENT, "% ‰"),
    (
        UNIT,
        "° c f mmhg meq iu kwh mwh gwh mah ppm db KB kB MB GB TB PB Kb Mb Gb Tb kbps mbps gbps \
        mM nM μM G M",
    ),
    (MONEY | UNIT, "usd eur gbp jpy cny inr cad aud chf"),
    (SIGN, "+ - − plus minus"),
    (DOT | MARK, "dot"),
    (MARK, "dash slash colon underscore"),
    (AT, "at @"),
    (DOMAIN, "com org net edu gov io co info biz ai app dev uk de fr ca au eu nl es jp cn ru"),
];

const ENGLISH: [(Roles, &str); 12] = [
    (
        UNIT,
        "am pm o'clock unit units day days week weeks month months year years wk wks yr yrs hrs \
        lb lbs oz ounce ounces ton tons tonne tonnes inch inches yd yds yard yards mi mile miles \
        acre acres gal gallon gallons qt quart quarts pt pint pints cup cups tsp tbsp teaspoon \
        teaspoons tablespoon tablespoons cc sqft mph kph kmh mpg rpm bpm psi hp cal calorie \
        calories bp bps points cents pence celsius centigrade fahrenheit kilobyte kilobytes \
        megabyte megabytes gigabyte gigabytes terabyte terabytes",
    ),
    (UNIT | LARGER_UNIT, "ft foot feet pound pounds stone h min"),
    (BEFORE_UNIT, "per square sq cubic cu fluid fl basis percentage"),
    (
        MONTH,
        "january february march april may june july august september october november december \
        jan feb mar apr jun jul aug sep sept oct nov dec",
    ),
    (RANGE, "to through over by x × out"),
    (AMONG_DIGITS, "oh o point double triple"),
    (SMALL, "1 1st 2nd 1s 1's"),
    (WORD_LETTER, "a i"),
    (OF, "of"),
    (THE, "the"),
    (NO_MAILBOX, "us me them it is are look online site website page available found"),
    (DOMAIN, "us"),
];

/// The commonest units and the months, in widely used languages.
const OTHER_LANGUAGES: [(Roles, &str); 5] = [
    (
        UNIT,
        "uhr prozent grad euro euros dollar dollars dólares heures horas degrés grados graus \
        мг мкг мл кг г км м см мм л процентов процента рублей рубля долларов евро градусов \
        日 号 號 秒 元 块 円 岁 歲 歳 克 毫 微 升 米 斤 公 里 度 人 원 일",
    ),
    (UNIT | LARGER_UNIT, "h 年 月 时 時 点 點 分 년 월 시 분"),
    (
        MONTH,
        "januar februar märz april mai juni juli august september oktober november dezember \
        janvier février mars avril juin juillet août septembre octobre novembre décembre \
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
        janeiro fevereiro março maio junho julho setembro outubro novembro dezembro \
        gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
        января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    ),
    (RANGE, "bis до 到 至 x ×"),
    (OF, "de"),
];

/// Metric units that are written out start with these, in most languages.
const METRIC_STEMS: &str = "milli mili micro mikro kilo quilo centi centí zenti gram liter litr \
    meter metr mètr милли микро кило санти грамм литр метр";

type Table = HashMap<&'static [u8], Roles>;

static TABLES: LazyLock<[Table; 2]> = LazyLock::new(|| [table(&OTHER_LANGUAGES), table(&ENGLISH)]);

fn table(own: &[(Roles, &'static str)]) -> Table {
    let metric = UNITS.iter().map(|&(symbol, _)| (UNIT, symbol));
    let mut table = Table::default();
    for (roles, words) in ANY_LANGUAGE.iter().chain(own).copied().chain(metric) {
        for word in words.split_whitespace() {
            *table.entry(word.as_bytes()).or_default() |= roles;
        }
    }
    table
}

pub fn roles_of(token: &[u8], is_english: bool) -> Roles {
    let is = |point, category| CodePointMapData::<Category>::new().get32(point) == category;
    let is_currency = |point| is(point, Category::CurrencySymbol);
    let is_prefix = |point| is_currency(point) || "-+.−".chars().any(|it| point == u32::from(it));
    let first = points_of_utf8(token).find(|&point| !is_prefix(point));
    let is_numeral = first.is_some_and(|point| is(point, Category::DecimalNumber));
    let has_currency = points_of_utf8(token).any(is_currency);
    let is_unspaced = |it: char| is_written_unspaced(it) || ('가'..='힣').contains(&it);
    let is_metric = || METRIC_STEMS.split(' ').any(|stem| token.starts_with(stem.as_bytes()));
    let shapes = [
        (NUMERAL, is_numeral),
        (ORDINAL, is_numeral && [b"st", b"nd", b"rd", b"th"].iter().any(|it| token.ends_with(*it))),
        (PERCENT, is_numeral && token.ends_with(b"%")),
        (MONEY, has_currency),
        (UNIT, (has_currency && first.is_none()) || (!is_english && is_metric())),
        (LETTER, matches!(token, [letter] if letter.is_ascii_alphabetic())),
        (UNSPACED, first.and_then(char::from_u32).is_some_and(is_unspaced)),
    ];
    let listed = TABLES[usize::from(is_english)].get(token).copied().unwrap_or_default();
    shapes.iter().fold(listed, |roles, &(role, has)| if has { roles | role } else { roles })
}
