//! What a token can be in a value.

use std::sync::LazyLock;

use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory as Category;

use crate::columns::points_of_utf8;
use crate::text::is_written_unspaced;
use crate::text::normalize::fair::{CURRENCY_CODES, UNITS};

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
/// An article, or a single letter that is also a word.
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
/// It is a quantity only with a unit.
pub const HALF: Roles = 1 << 22;
/// It says which half of the day an hour is in.
pub const DAY_PERIOD: Roles = 1 << 23;
/// After an hour whose `DAY_PERIOD` comes first.
pub const HOUR: Roles = 1 << 24;
pub const IN: Roles = 1 << 25;
/// Beside `one` it is seldom part of a value, as in `one may` and `one by one`.
pub const COMMON: Roles = 1 << 26;
pub const DIGIT: Roles = 1 << 27;

const ANY_LANGUAGE: [(Roles, &str); 8] = [
    (UNIT | PERCENT, "% ‰"),
    (
        UNIT,
        "° c f k mmhg cmh2o meq iu mci gy cgy msv μmol umol nmol pg ma ω kwh mwh gwh mah ppm ppb db \
        kb mb gb tb kib mib gib kbps mbps gbps fps dpi mpa hpa mbar m² m³ cm² cm³ km² mM nM μM G M",
    ),
    (MONEY | UNIT, CURRENCY_CODES),
    (SIGN, "+ - − ± plus minus negative"),
    (DOT | MARK, "dot"),
    (MARK, "dash slash colon underscore"),
    (AT, "at @"),
    (DOMAIN, "com org net edu gov io co info biz ai app dev uk de fr ca au eu nl es jp cn ru"),
];

const ENGLISH: [(Roles, &str); 18] = [
    (
        UNIT,
        "am pm o'clock unit units day days week weeks month months year years wk wks yr yrs hrs \
        lb lbs oz ounce ounces ton tons tonne tonnes inch inches yd yds yard yards mi mile miles \
        acre acres gal gallon gallons qt quart quarts pt pint pints cup cups tsp tbsp teaspoon \
        teaspoons tablespoon tablespoons cc sqft mph kph kmh mpg rpm bpm psi hp cal calorie \
        calories bp bps points cents pence celsius centigrade fahrenheit kilobyte kilobytes \
        megabyte megabytes gigabyte gigabytes terabyte terabytes byte bytes bit bits kilobit kilobits megabit \
        megabits gigabit gigabits pixels amp amps ampere amperes ohm ohms decibel decibels kelvin \
        newtons knot knots horsepower btu bar barrels beats breaths drop drops puff puffs noon \
        midnight decade decades",
    ),
    (
        UNIT,
        "peso pesos franc francs yuan rand ruble rubles rouble roubles lira lire krona kronor krone \
        kroner shilling shillings dirham dirhams riyal riyals naira baht zloty bucks quid dollar \
        dollars euro euros yen rupee rupees lakh lakhs crore crores",
    ),
    (HALF, "half"),
    (DAY_PERIOD, "morning afternoon evening night"),
    (IN, "in at"),
    (COMMON, "may march by to plus over"),
    (NO_MAILBOX, "the a"),
    (UNIT | LARGER_UNIT, "ft foot feet pound pounds stone h min hour minute"),
    (BEFORE_UNIT, "per square sq cubic cu fluid fl basis percentage international nautical metric"),
    (
        MONTH,
        "january february march april may june july august september october november december \
        jan feb mar apr jun jul aug sep sept oct nov dec",
    ),
    (RANGE, "to through over by x × out"),
    (AMONG_DIGITS, "oh o point double triple"),
    (SMALL, "1 1st 2nd 1s 1's"),
    (WORD_LETTER, "a an i"),
    (OF, "of"),
    (THE, "the"),
    (NO_MAILBOX, "us me them it is are look online site website page available found"),
    (DOMAIN, "us"),
];

/// What [`NAMES`] lacks: abbreviations, small words, and the scripts without spaces.
const OTHER_LANGUAGES: [(Roles, &str); 7] = [
    (
        UNIT,
        "uhr dni zł złote złotych dage dagen dagar dager мг мкг мл кг г км м см мм л рублей рубля долларов \
        日 号 號 秒 元 块 円 岁 歲 歳 克 毫 微 升 米 斤 公 里 度 人 天 周 週 間 吨 噸 원 일",
    ),
    (UNIT | LARGER_UNIT, "h 年 月 时 時 点 點 分 년 월 시 분"),
    (BEFORE_UNIT, "个 個 ヶ か 小 美 欧 歐 厘 千"),
    (HOUR, "时 時 点 點"),
    (DAY_PERIOD, "上 下 中 午 前 後 早 晚 凌 晨 오전 오후"),
    (RANGE, "bis до 到 至 x ×"),
    (OF, "de"),
];

/// A line for each language, with its units and its months. `tools/write_units.py` writes it.
const NAMES: &str = include_str!("units.tsv");
/// A name this long is still known with an ending of up to two letters, as `Tage` is in `Tagen`.
const SHORTEST_STEM: usize = 4;

/// Metric units that are written out start with these, in most languages.
const METRIC_STEMS: &[&str] = &[
    "milli",
    "mili",
    "micro",
    "mikro",
    "kilo",
    "quilo",
    "centi",
    "centí",
    "zenti",
    "gram",
    "liter",
    "litr",
    "meter",
    "metr",
    "mètr",
    "милли",
    "микро",
    "кило",
    "санти",
    "грамм",
    "литр",
    "метр",
];

const ENGLISH_METRIC_STEMS: &[&str] = &["milli", "micro", "nano", "kilo", "centim"];

const NO_UNITS: &[&str] = &["million", "milliard", "milita", "microp", "microso", "microw"];

type Table = HashMap<&'static [u8], Roles>;

static TABLES: LazyLock<[Table; 2]> = LazyLock::new(|| [table(&OTHER_LANGUAGES), table(&ENGLISH)]);

fn table(own: &[(Roles, &'static str)]) -> Table {
    let metric = UNITS.iter().flat_map(|&(symbol, names)| [(UNIT, symbol), (UNIT, names)]);
    let mut table = Table::default();
    for (roles, words) in ANY_LANGUAGE.iter().chain(own).copied().chain(metric) {
        for word in words.split_whitespace() {
            *table.entry(word.as_bytes()).or_default() |= roles;
        }
    }
    table
}

/// The names of one language's units and months.
#[derive(Default)]
pub struct Names(HashMap<&'static str, Roles>);

impl Names {
    /// For `mul`, these are the longer names of every language.
    pub fn of(language: &str) -> Self {
        let mut names = Self::default();
        for mut fields in NAMES.lines().map(|line| line.split('\t')) {
            let is_own = fields.next() == Some(language);
            if is_own || language == "mul" {
                for (roles, words) in [UNIT, MONTH].into_iter().zip(fields) {
                    let is_known = |word: &&str| is_own || word.chars().count() > SHORTEST_STEM;
                    for word in words.split(' ').filter(is_known) {
                        *names.0.entry(word).or_default() |= roles;
                    }
                }
            }
        }
        names
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn roles_of(&self, token: &[u8]) -> Roles {
        let word = str::from_utf8(token).unwrap_or_default();
        let stems = word.char_indices().rev().take(2).map(|(end, _)| &word[..end]);
        let stems = stems.filter(|stem| stem.chars().nth(SHORTEST_STEM - 1).is_some());
        [word].into_iter().chain(stems).find_map(|it| self.0.get(it).copied()).unwrap_or_default()
    }
}

pub fn roles_of(token: &[u8], is_english: bool) -> Roles {
    let is = |point, category| CodePointMapData::<Category>::new().get32(point) == category;
    let is_currency = |point| is(point, Category::CurrencySymbol);
    let is_prefix = |point| is_currency(point) || "-+.−".chars().any(|it| point == u32::from(it));
    let first = points_of_utf8(token).find(|&point| !is_prefix(point));
    let is_numeral = first.is_some_and(|point| is(point, Category::DecimalNumber));
    let has_currency = points_of_utf8(token).any(is_currency);
    let is_unspaced = |it: char| is_written_unspaced(it) || ('가'..='힣').contains(&it);
    let stems = if is_english { ENGLISH_METRIC_STEMS } else { METRIC_STEMS };
    let is_stem = |stem: &&str| token.starts_with(stem.as_bytes());
    let is_metric = || stems.iter().any(is_stem) && !NO_UNITS.iter().any(is_stem);
    let shapes = [
        (NUMERAL, is_numeral),
        (ORDINAL, is_numeral && [b"st", b"nd", b"rd", b"th"].iter().any(|it| token.ends_with(*it))),
        (PERCENT, is_numeral && token.ends_with(b"%")),
        (DIGIT, matches!(token, [digit] if digit.is_ascii_digit())),
        (MONEY, has_currency),
        (UNIT, (has_currency && first.is_none()) || is_metric()),
        (LETTER, matches!(token, [letter] if letter.is_ascii_alphabetic())),
        (UNSPACED, first.and_then(char::from_u32).is_some_and(is_unspaced)),
    ];
    let listed = TABLES[usize::from(is_english)].get(token).copied().unwrap_or_default();
    shapes.iter().fold(listed, |roles, &(role, has)| if has { roles | role } else { roles })
}
