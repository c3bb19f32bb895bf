//! What CLDR's spell-out rules leave out: everyday variants, words for signs, and ordinals' marks.

/// For some languages, a part of a number word and another way to write it.
const VARIANTS: &str = "ar:ائة=ئة,ائت=ئت,ون=ين,نان=نين,تان=تين,فان=فين,ثمانية=ثمان,ة=; \
    bs hr sr: i = , и = ; de:zwei=zwo; fil tl:á=a,â=a,í=i,ó=o,û=u; \
    hi:ँ=ं,़=,नबे=नवे,छह=छः,छह=छे,न्द=ंद; it:tré=tre,cent=cento; ja:・=点,〇=零; ko:영=공; \
    nb no:én=en; nl:een=één; pt:catorze=quatorze; ro:patru=pai,şase=şai; \
    ru:одна тысяч=тысяч,целых=целых и,целая=целая и; th:หนึ่ง=เอ็ด; vi:nghìn=ngàn,lẻ=linh; \
    yue zh:〇=零,一=幺,二=两";

/// A word that people put between the hundreds or thousands and the rest, and CLDR does not.
const LINKS: &str = "de:und; nl:en; pt:e; zh yue:零";

const PERCENT: &str = "af:persent; ar:بالمئة,بالمائة,في المئة,في المائة; bg:процента,процент; \
    ca:per cent; cs:procent,procento,procenta; da nl sv:procent; de:prozent; el:τοις εκατό; \
    es:por ciento,por cien; et:protsenti; fa:درصد; fi:prosenttia,prosentti,prosentin; fil tl:porsiyento; \
    fr:pour cent,pour cents; he:אחוז,אחוזים; hi:प्रतिशत,फ़ीसदी,फीसदी,परसेंट; hr bs sr:posto; \
    hu:százalék; id:persen; it:per cento; ja:パーセント; ko:퍼센트,프로; ms:peratus; \
    no nb nn:prosent; pl:procent,procenty,procenta; pt:por cento; ro:la sută; \
    ru:процент,процента,процентов,процентам,процентами,процентах,проценту,процентом,проценте; \
    sk:percent,percento,percentá; sl:odstotkov,odstotka,odstotek; sr:посто; sw:asilimia; \
    ta:சதவீதம்; th:เปอร์เซ็นต์,ร้อยละ; tr:yüzde; uk:відсоток,відсотки,відсотка,відсотків; \
    vi:phần trăm; zh yue:百分之";

/// Everyday words for a minus, such as that for "below zero".
const MINUS: &str = "hi:माइनस; ja:氷点下,零下; ko:영하; zh yue:零下";

/// These write an ordinal as its digits and a point.
const POINTED_ORDINALS: &str = "bs cs da de et fi fo hr hu is kl lb lv nb nn no pl se sk sl sr tr";

/// These write ordinals with no mark at all, as in dates.
const BARE_ORDINALS: &str = "be bg kk ky mk ru uk";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OrdinalMark {
    /// Only an ending, or a sign such as `º`.
    #[default]
    Ending,
    Point,
    None,
}

/// Returns whether a language is one of the space-separated `codes`.
fn is_among(language: &str, codes: &str) -> bool {
    codes.split(' ').any(|code| code == language)
}

/// Yields a table's entries for a language.
fn look_up<'a>(table: &'static str, language: &'a str) -> impl Iterator<Item = &'static str> + 'a {
    let entries = table.split("; ").filter_map(|entry| entry.split_once(':'));
    entries
        .filter(move |(codes, _)| is_among(language, codes))
        .flat_map(|(_, items)| items.split(','))
}

/// Returns the everyday variants of a language's number words.
pub fn variants(language: &str) -> Vec<(&'static str, &'static str)> {
    look_up(VARIANTS, language).filter_map(|pair| pair.split_once('=')).collect()
}

pub fn link(language: &str) -> Option<&'static str> {
    look_up(LINKS, language).next()
}

/// Yields a language's words for signs, each with its sign.
pub fn sign_words(language: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = move |table, sign| look_up(table, language).map(move |word| (word, sign));
    words(PERCENT, "%").chain(words(MINUS, "-"))
}

/// Returns whether a comma parts thousands in some of a language's countries, and decimals in
/// others.
pub fn has_two_conventions(language: &str) -> bool {
    language == "es"
}

/// Returns how a language marks an ordinal that is written in digits.
pub fn ordinal_mark(language: &str) -> OrdinalMark {
    match (is_among(language, POINTED_ORDINALS), is_among(language, BARE_ORDINALS)) {
        (true, _) => OrdinalMark::Point,
        (_, true) => OrdinalMark::None,
        _ => OrdinalMark::Ending,
    }
}
