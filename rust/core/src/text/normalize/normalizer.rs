//! Runs a preset, and then the user's replacements.

use std::ops::Range;
use std::str::Utf8Error;

use fearless_simd::Level;

use super::basic::{self, Basic};
use super::fair::{self, Fair};
use super::output::WordSpans;
use super::replacements::{self, Replacements};
use super::whisper::{self, Whisper};
use super::{Bounds, Output, Traced, Untraced};
use crate::columns::narrow_ascii;
use crate::text::tracer::Tidier;
use crate::{Spaces, Split, Text, Texts, Unit};

#[derive(Clone)]
pub enum Preset {
    Basic(Basic),
    Fair(Fair),
    Whisper(Whisper),
}

pub struct Normalizer {
    preset: Option<Preset>,
    replacements: Option<Replacements>,
}

impl Normalizer {
    pub fn new(preset: Option<Preset>) -> Self {
        Self { preset, replacements: None }
    }

    /// Returns the same preset, after which each of `phrases` becomes the same row of
    /// `substitutes`. Both have been through the preset already.
    #[must_use]
    pub fn replacing(&self, phrases: &dyn Texts, substitutes: &dyn Texts) -> Self {
        let replacements = Some(Replacements::new(phrases, substitutes));
        Self { preset: self.preset.clone(), replacements }
    }
}

/// One thread's buffers for normalizing.
#[derive(Default)]
pub struct Rewriter {
    stages: Stages,
    decoded: Vec<u32>,
    /// The texts that it holds, one after another. Each is in `bytes` or else in `points`.
    bytes: Untraced,
    points: Vec<u32>,
    spans: Vec<Bounds>,
    /// Where each text is in those three.
    places: Vec<[Range<usize>; 3]>,
}

#[derive(Default)]
struct Stages {
    presets: Presets,
    /// What the preset wrote, when replacements follow.
    between: Traced,
    tidier: Tidier,
    replacements: replacements::Scratch,
}

#[derive(Default)]
struct Presets {
    basic: basic::Scratch,
    fair: fair::Scratch,
    whisper: whisper::Scratch,
}

impl Rewriter {
    /// Makes the buffers on the heap.
    #[inline(never)]
    pub fn boxed(level: Level) -> Box<Self> {
        let mut rewriter = Box::<Self>::default();
        rewriter.stages.presets.whisper = whisper::Scratch::new(Some(level));
        rewriter.stages.presets.basic = basic::Scratch::new(level);
        rewriter.stages.presets.fair = fair::Scratch::new(Some(level));
        rewriter
    }

    /// Returns the normalized text, without its origins.
    #[inline]
    pub fn rewrite(&mut self, normalizer: &Normalizer, text: Text) -> Result<Text<'_>, Utf8Error> {
        self.clear();
        self.append::<false>(normalizer, text)?;
        Ok(text_in(&self.bytes.0, &self.points))
    }

    /// Returns the normalized text, and the source of each of its words.
    pub fn rewrite_words(
        &mut self,
        normalizer: &Normalizer,
        text: Text,
    ) -> Result<(Text<'_>, &[Bounds]), Utf8Error> {
        self.clear();
        self.push(normalizer, text)?;
        Ok(self.get(0))
    }

    /// Drops the texts that it holds.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.bytes.0.clear();
        self.points.clear();
        self.spans.clear();
        self.places.clear();
    }

    /// Holds what `rewrite_words` would return, after the texts that it has.
    #[inline]
    pub(crate) fn push(&mut self, normalizer: &Normalizer, text: Text) -> Result<(), Utf8Error> {
        let starts = self.ends();
        self.append::<true>(normalizer, text)?;
        let ends = self.ends();
        self.places.push([0, 1, 2].map(|at| starts[at]..ends[at]));
        Ok(())
    }

    /// Returns a text that was pushed, and the source of each of its words.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> (Text<'_>, &[Bounds]) {
        let [bytes, points, spans] = self.places[index].clone();
        (text_in(&self.bytes.0[bytes], &self.points[points]), &self.spans[spans])
    }

    #[inline]
    fn ends(&self) -> [usize; 3] {
        [self.bytes.0.len(), self.points.len(), self.spans.len()]
    }

    /// Appends a normalized text and, if `SPANS` is set, the source of each of its words.
    #[inline(never)]
    fn append<const SPANS: bool>(
        &mut self,
        normalizer: &Normalizer,
        text: Text,
    ) -> Result<(), Utf8Error> {
        let [first_byte, first_point, first_span] = self.ends();
        let Self { stages, decoded, bytes, points, spans, .. } = self;
        // A replacement may hold a lone surrogate, which UTF-8 cannot.
        if let Some(ascii) = text.as_ascii().filter(|_| normalizer.is_utf8()) {
            let mut out = WordSpans::<_, SPANS>::new(bytes, spans);
            match &normalizer.preset {
                Some(preset) => stages.presets.run(preset, ascii, &mut out),
                None => bytes.push_ascii(ascii, 0),
            }
            let is_done = match &normalizer.replacements {
                _ if SPANS && normalizer.preset.is_none() => false,
                Some(known) => known.leaves_alone(&bytes.0[first_byte..], &mut stages.replacements),
                None => normalizer.preset.is_some(),
            };
            if !is_done {
                bytes.0.truncate(first_byte);
                spans.truncate(first_span);
                stages.run(normalizer, ascii, &mut WordSpans::<_, SPANS>::new(bytes, spans));
            }
            return Ok(());
        }
        text.decode(decoded)?;
        stages.run(normalizer, decoded, &mut WordSpans::<_, SPANS>::new(points, spans));
        // What was not ASCII is often punctuation, and bytes are much quicker to cut.
        if narrow_ascii(&points[first_point..], &mut bytes.0) {
            points.truncate(first_point);
        }
        Ok(())
    }

    /// Writes the normalized text with its origins. `points` are the text's.
    pub fn trace(&mut self, normalizer: &Normalizer, text: Text, points: &[u32], out: &mut Traced) {
        match text.as_ascii() {
            Some(ascii) => self.stages.run(normalizer, ascii, out),
            None => self.stages.run(normalizer, points, out),
        }
    }
}

/// Returns whichever of the two holds a text.
#[inline]
fn text_in<'a>(bytes: &'a [u8], points: &'a [u32]) -> Text<'a> {
    if points.is_empty() { Text::Utf8(bytes) } else { Text::Ucs4(points) }
}

impl Normalizer {
    fn is_utf8(&self) -> bool {
        self.replacements.as_ref().is_none_or(Replacements::is_utf8)
    }
}

impl Stages {
    fn run<U: Copy + Into<u32>, O: Output>(&mut self, how: &Normalizer, text: &[U], out: &mut O) {
        let Self { presets, between, tidier, replacements: scratch } = self;
        if let (Some(preset), None) = (&how.preset, &how.replacements) {
            return presets.run(preset, text, out);
        }
        between.clear();
        match &how.preset {
            Some(preset) if O::KEEPS_SPANS => presets.run(preset, text, between),
            Some(preset) => presets.run(preset, text, &mut between.points),
            None => {
                between.copy_from(text);
                tidier
                    .tidy(between, Split { spaces: Spaces::Count, ..Split::canonical(Unit::Char) });
            }
        }
        replacements::apply(how.replacements.as_ref(), between, scratch, out);
    }
}

impl Presets {
    fn run<U: Copy + Into<u32>, O: Output>(&mut self, preset: &Preset, text: &[U], out: &mut O) {
        match preset {
            Preset::Basic(basic) => basic.normalize(text, &mut self.basic, out),
            Preset::Fair(fair) => fair.normalize(text, &mut self.fair, out),
            Preset::Whisper(whisper) => whisper.normalize(text, &mut self.whisper, out),
        }
    }
}
