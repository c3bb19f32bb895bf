//! Reconciles rows of tokens that have been cut already, such as a speaker's segments.

use super::windows::Need;
use super::{Line, Reconciler, Spellings, Token, Workspace};
use crate::text::{RowEdits, join_rows};
use crate::{Op, Pairs, Result, Runner, Span, Tokens, in_one_lexicon};

/// Some rows of each side, which are read as one pair.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub rows: [&'a [usize]; 2],
    /// Their alignment, if it is known.
    pub ops: Option<&'a [Op]>,
    pub counts_characters: bool,
}

impl Reconciler {
    /// Returns each hypothesis reconciled with its reference. The tokens are words.
    pub fn reconcile_tokens(&self, sides: [&Tokens; 2], runner: &Runner) -> Result<Tokens> {
        let sides = in_one_lexicon(sides);
        let pairs = Pairs::of_tokens(sides[0].ids(), sides[1].ids())?;
        let edits = runner.map_rows(
            pairs.len(),
            |row| 16 * pairs.effort(row),
            Workspace::default,
            |workspace, rows| {
                let mut edits = RowEdits::default();
                for row in rows {
                    let group = Group {
                        rows: [std::slice::from_ref(&row); 2],
                        ops: None,
                        counts_characters: false,
                    };
                    self.reconcile_group(sides.each_ref(), group, workspace, &mut edits, runner)?;
                }
                Ok(edits)
            },
        )?;
        RowEdits::apply(edits, &sides[1])
    }

    /// Adds the group's hypothesis to `edits` if it changes, and then returns the source of each
    /// new token. The workspace's second line has the old ones.
    pub(crate) fn reconcile_group(
        &self,
        sides: [&Tokens; 2],
        group: Group,
        workspace: &mut Workspace,
        edits: &mut RowEdits,
        runner: &Runner,
    ) -> Result<Option<Vec<Span>>> {
        let ids = [0, 1].map(|side| {
            Vec::from_iter(
                group.rows[side].iter().flat_map(|&row| sides[side].ids().row(row)).copied(),
            )
        });
        let mut own_ops = Vec::new();
        if group.ops.is_none() {
            workspace.aligner.align(&ids[0], &ids[1], &mut own_ops, runner)?;
        }
        let ops = group.ops.unwrap_or(&own_ops);
        for (side, line) in workspace.lines.iter_mut().enumerate() {
            let (mut text, mut starts) = (Vec::new(), vec![0]);
            for &id in &ids[side] {
                sides[side].lexicon().with_token(id, |token| text.extend(token.iter().chain(b" ")));
                starts.push(text.len() as u32);
            }
            text.extend([b' '; 8]);
            line.load(Spellings { text: &text, starts: &starts });
        }
        if self.need(workspace.lines.each_ref().map(Line::spellings), ops, 0, &mut workspace.runs)
            == Need::Nothing
        {
            return Ok(None);
        }
        let mut starts = Vec::new();
        for (side, line) in workspace.lines.iter_mut().enumerate() {
            starts = join_rows(sides[side], group.rows[side], &mut line.source);
            let spans = sides[side].spans(group.rows[side], runner)?;
            let moved =
                |(spans, &start): (&[Span], &usize)| {
                    Vec::from_iter(spans.iter().map(|span| {
                        Span::new(start + span.start as usize, start + span.end as usize)
                    }))
                };
            line.place_tokens(spans.iter().zip(&starts).flat_map(moved));
        }
        if !self.reconcile(ops, group.counts_characters, workspace, runner)? {
            return Ok(None);
        }
        let token = |token: &Token| {
            (edits.lexicon.intern(workspace.spelling(token)), workspace.span(token))
        };
        let tokens: Vec<_> = workspace.writing.tokens.iter().map(token).collect();
        edits.deal(group.rows[1], (&workspace.lines[1].source, &starts), &tokens);
        Ok(Some(tokens.into_iter().map(|token| token.1).collect()))
    }
}
