//! ISO 639 codes and BCP 47 tags.

use crate::{Error, Result};

/// Bibliographic and withdrawn codes, and standard varieties, with the code that is used here.
const SYNONYMS: &str = "alb:sq arm:hy baq:eu bur:my chi:zh cze:cs dut:nl fre:fr geo:ka ger:de \
    gre:el ice:is mac:mk mao:mi may:ms per:fa rum:ro slo:sk tib:bo wel:cy in:id iw:he ji:yi jw:jv \
    mo:ro arb:ar azj:az cmn:zh pes:fa prs:fa";

/// Codes that ISO 639-3 lacks: ISO 639-2's groups of languages, and those for no one language.
const GROUPS: &str = "mis mul und zxx afa alg apa art ath aus bad bai bat ber bh bih bnt btk cai \
    cau cel cmc cpe cpf cpp crp cus day dra fiu gem him ijo inc ine ira iro kar khi kro map mkh \
    mno mun myn nah nai nic nub oto paa phi pra roa sai sal sem sgn sio sit sla smi son ssa tai \
    tup tut wak wen ypk znd";

/// English names, as Whisper spells them.
const NAMES: &str = "afrikaans:af albanian:sq amharic:am arabic:ar armenian:hy assamese:as \
    azerbaijani:az bashkir:ba basque:eu belarusian:be bengali:bn bosnian:bs breton:br bulgarian:bg \
    burmese:my cantonese:yue castilian:es catalan:ca chinese:zh croatian:hr czech:cs danish:da \
    dutch:nl english:en estonian:et faroese:fo finnish:fi flemish:nl french:fr galician:gl \
    georgian:ka german:de greek:el gujarati:gu haitian:ht haitian_creole:ht hausa:ha hawaiian:haw \
    hebrew:he hindi:hi hungarian:hu icelandic:is indonesian:id italian:it japanese:ja javanese:jv \
    kannada:kn kazakh:kk khmer:km korean:ko lao:lo latin:la latvian:lv letzeburgesch:lb lingala:ln \
    lithuanian:lt luxembourgish:lb macedonian:mk malagasy:mg malay:ms malayalam:ml maltese:mt \
    mandarin:zh maori:mi marathi:mr moldavian:ro moldovan:ro mongolian:mn myanmar:my nepali:ne \
    norwegian:no nynorsk:nn occitan:oc panjabi:pa pashto:ps persian:fa polish:pl portuguese:pt \
    punjabi:pa pushto:ps romanian:ro russian:ru sanskrit:sa serbian:sr shona:sn sindhi:sd \
    sinhala:si sinhalese:si slovak:sk slovenian:sl somali:so spanish:es sundanese:su swahili:sw \
    swedish:sv tagalog:tl tajik:tg tamil:ta tatar:tt telugu:te thai:th tibetan:bo turkish:tr \
    turkmen:tk ukrainian:uk urdu:ur uzbek:uz valencian:ca vietnamese:vi welsh:cy yiddish:yi \
    yoruba:yo";

/// A language, without its region or script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language(String);

impl Language {
    /// Reads a code, a tag or a name, such as `deu`, `de-CH` or `german`.
    pub fn parse(tag: &str) -> Result<Self> {
        let lowered = tag.to_ascii_lowercase();
        if let Some(code) = look_up(NAMES, &lowered.replace(' ', "_")) {
            return Ok(Self(code.into()));
        }
        let mut parts = lowered.split(['-', '_']);
        let code = parts.next().unwrap_or_default();
        let is_subtag = |part: &str| {
            (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let usual = usual_code(code).filter(|_| parts.all(is_subtag));
        usual.map(|code| Self(code.into())).ok_or_else(|| Error::UnknownLanguage(tag.into()))
    }

    /// The two-letter code where there is one, and otherwise the three-letter one.
    pub fn code(&self) -> &str {
        &self.0
    }

    /// Whether `I` lowers to `ı`, and `İ` to `i`.
    pub fn has_dotless_i(&self) -> bool {
        matches!(self.code(), "tr" | "az" | "crh" | "gag")
    }
}

fn look_up(table: &'static str, key: &str) -> Option<&'static str> {
    table.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix(':'))
}

fn usual_code(code: &str) -> Option<&str> {
    if let Some(usual) = look_up(SYNONYMS, code) {
        return Some(usual);
    }
    let is_private = matches!(code.as_bytes(), [b'q', b'a'..=b't', b'a'..=b'z']);
    if is_private || GROUPS.split(' ').any(|group| group == code) {
        return Some(code);
    }
    let known = isolang::Language::from_639_1(code).or(isolang::Language::from_639_3(code))?;
    known.to_639_1().or(Some(code))
}
