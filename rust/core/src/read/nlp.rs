//! Rev's `.nlp`: a header, and then a word a line, in fields parted by `|`.

use foldhash::HashMap;

use super::pieces::{Piece, Pieces};
use super::{Content, Fault, FaultKind, seconds};

/// A row for each word with times, and for each speaker's run of words without, with its line.
///
/// The punctuation is left out, as Rev's own scorer leaves it.
pub fn nlp(content: &Content) -> Result<(Pieces, Vec<u32>), Fault> {
    let mut rows = content
        .lines()
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, line)| (number, Vec::from_iter(line.split('|').map(str::trim))));
    let (first, header) = rows.next().unwrap_or((1, Vec::new()));
    let [token, speaker, start, end] = ["token", "speaker", "ts", "endTs"]
        .map(|name| header.iter().position(|column| column.eq_ignore_ascii_case(name)));
    let token = token.ok_or(Fault { line: first, kind: FaultKind::Fields })?;

    let (mut pieces, mut lines) = (Vec::<Piece>::new(), Vec::new());
    let mut latest = HashMap::default();
    for (line, values) in rows {
        if values == header {
            return Err(Fault { line, kind: FaultKind::SecondHeader });
        }
        let has_surplus = values.iter().skip(header.len()).any(|value| !value.is_empty());
        if has_surplus || values.len() <= token.max(speaker.unwrap_or(0)) {
            let kind = FaultKind::Width { found: values.len(), expected: header.len() };
            return Err(Fault { line, kind });
        }
        let field =
            |column: Option<usize>| values.get(column?).copied().filter(|it| !it.is_empty());
        let (name, time) = (field(speaker), |column| seconds(field(column)?, 0));
        // The lines are in the order spoken, so a time that runs back is junk too.
        let earliest = latest.entry(name).or_insert(0.0);
        let span =
            time(start).zip(time(end)).filter(|(start, end)| *earliest <= *start && start <= end);
        *earliest = span.map_or(*earliest, |(start, _)| start);
        let continues = |last: &&mut Piece| last.start.is_none() && last.speaker.as_deref() == name;
        if let Some(last) = pieces.last_mut().filter(|last| span.is_none() && continues(last)) {
            last.text.to_mut().extend([" ", values[token]]);
        } else {
            let ((start, end), speaker) = (span.unzip(), name.map(Into::into));
            pieces.push(Piece {
                text: values[token].into(),
                start,
                end,
                speaker,
                ..Piece::default()
            });
            lines.push(line);
        }
    }
    Ok((Pieces::new(&pieces), lines))
}
