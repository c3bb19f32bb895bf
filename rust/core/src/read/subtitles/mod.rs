//! SRT and VTT.
//!
//! Libraries for them read VTT's notes and cue names as speech, or drop words in braces.

mod cues;
mod markup;
mod repeats;

use markup::Spoken;

use super::pieces::{Piece, Pieces};
use super::{Content, Fault};

/// A row for each line of each cue, in time order. Speakers are those of `<v>` tags.
pub struct Subtitles {
    pub pieces: Pieces,
    /// The line that has each row's times.
    pub lines: Vec<u32>,
    /// The first line with something other than settings after its times.
    pub odd_settings: Option<u32>,
    pub had_highlights: bool,
    pub had_roll_ups: bool,
}

struct Cue<'a> {
    line: u32,
    start: f64,
    end: f64,
    spoken: Spoken<'a>,
    /// The words that its copies highlighted, with their times.
    words: Vec<Piece<'a>>,
}

pub fn subtitles(content: &Content, is_vtt: bool) -> Result<Subtitles, Fault> {
    let lines: Vec<_> = content.lines().map(|(_, line)| line).collect();
    let written = if is_vtt { cues::vtt(&lines) } else { cues::srt(&lines) }?;
    let odd_settings = written.iter().find(|cue| !cue.timing.has_only_settings()).map(|it| it.line);
    let cue = |(cue, [start, end]): (&cues::WrittenCue, [f64; 2])| {
        let spoken = Spoken::new(content.text_of(&lines[cue.text.clone()]));
        Cue { line: cue.line, start, end, spoken, words: Vec::new() }
    };
    let mut cues: Vec<_> = written.iter().zip(cues::times(&written)).map(cue).collect();
    cues.sort_by(|first, second| first.start.total_cmp(&second.start));
    let had_highlights = repeats::drop_highlighted_copies(&mut cues);
    let had_roll_ups = repeats::drop_rolled_up_lines(&mut cues);

    let (mut pieces, mut lines) = (Vec::new(), Vec::new());
    for mut cue in cues {
        for (voice, text) in cue.spoken.lines {
            lines.push(cue.line);
            pieces.push(Piece {
                text: text.into(),
                start: Some(cue.start),
                end: Some(cue.end),
                speaker: voice.map(Into::into),
                channel: None,
                words: std::mem::take(&mut cue.words),
            });
        }
    }
    Ok(Subtitles {
        pieces: Pieces::new(&pieces),
        lines,
        odd_settings,
        had_highlights,
        had_roll_ups,
    })
}
