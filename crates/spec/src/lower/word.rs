//! What holds of whole words: their length, and that comparisons go letter by letter.

use super::Lowering;
use super::derive::End;
use super::term::{Scope, Typed};
use crate::mistake::{Diagnostic, Place, Result};
use crate::model::{Axis, AxisId, Expr};
use crate::syntax::{Form, Relation, Term};

/// What can be judged only once all the bounds are known.
#[derive(Default)]
pub struct WordDoubts {
    /// Each holds unless the words along its axis have just one letter.
    pub unless_short: Vec<(AxisId, Diagnostic)>,
    limits: Vec<Limit>,
}

/// `expr <= most`.
struct Limit {
    expr: Expr,
    most: i128,
    /// It is typed as `|w|`, of this word whose length the layout gives.
    word: Option<(String, Place)>,
}

impl Lowering<'_> {
    /// `s < t` and `s != "0"` could be about whole words, or about each letter.
    pub fn check_words(&mut self, left: &Term, right: &Term, scope: Scope) -> Result<()> {
        let words =
            [left, right].map(|term| self.indexed(term, scope).ok().filter(|it| it.is_word));
        let words = Vec::from_iter(words.into_iter().flatten());
        let axes = Vec::from_iter(words.iter().map(|it| self.model.slots[it.meaning.slot].axis));
        let is_grid = matches!(&words[..], [grid] if grid.meaning.lengths > 1 && grid.is_bare());
        if words.is_empty() || is_grid {
            return Ok(());
        }
        let help = "for each letter write `s[i]`, or `s[i][j]` in a list of words; for the first, \
            `s[1]`; leave the order of words to `--validator`";
        let doubt = left
            .place
            .to(right.place)
            .diagnose("this could be about whole words, or about each letter", help);
        if axes.iter().any(|&axis| axis != axes[0]) {
            return Err(doubt);
        }
        self.word_doubts.unless_short.push((axes[0], doubt));
        Ok(())
    }

    /// Remembers that the low side is at most the high side.
    pub fn note_limit(
        &mut self,
        sides: [(&Typed, &Term); 2],
        gap: i128,
        how: Relation,
        scope: Scope,
    ) -> Result<()> {
        let [(low, term), (high, other)] = sides;
        let word = self.indexed(term.without_bars(), scope).ok().filter(|word| {
            let is_word = self.model.slots[word.meaning.slot].alphabet().is_some();
            is_word && word.meaning.lengths > 0 && matches!(term.form, Form::Bars(_))
        });
        let word = word.map(|word| (self.model.slots[word.meaning.slot].name.clone(), self.place));
        match (word, high.expr.constant()) {
            _ if !self.spec.is_in_file(self.place) || high.digits() > 0 => {}
            (word, Some(most)) => self.word_doubts.limits.push(Limit {
                expr: low.expr.clone(),
                most: most.saturating_sub(gap),
                word,
            }),
            (Some(word), _) if other.name().is_some() && low.expr != high.expr => {
                return one_word(&word);
            }
            (None, _)
                if how == Relation::Equal
                    && matches!(term.form, Form::Bars(_))
                    && matches!(low.expr, Expr::Abs(_))
                    && self.model.axes[low.axis].length == high.expr =>
            {
                let help = "the layout gives the length of a list, so leave this line out";
                return self
                    .place
                    .refuse("these bars are the absolute value of each element", help);
            }
            _ => {}
        }
        Ok(())
    }

    /// A word has a letter, unless the spec gives its length a lower bound of its own.
    pub fn require_letters(&mut self) -> Result<()> {
        for word in Vec::from_iter(self.model.values()) {
            let (model, about) = (&self.model, &self.model.slots[word]);
            let Axis { length: Expr::Slot(length), parent, .. } = model.axes[about.axis] else {
                continue;
            };
            let is_limit = |end: &Expr| !matches!(end, &Expr::Slot(slot) if model.slots[slot].kind().is_some());
            let is_listed = model.rules.iter().any(
                |rule| matches!(&rule.expr, Expr::Among(inner, _) if **inner == Expr::Slot(length)),
            );
            if about.alphabet().is_some()
                && !is_listed
                && self.limits(length, End::Low, &is_limit).is_empty()
            {
                self.place = about.place;
                self.require_at_most(parent, Expr::Const(1), Expr::Slot(length))?;
            }
        }
        Ok(())
    }

    pub fn settle_word_doubts(&mut self) -> Result<()> {
        let WordDoubts { unless_short, limits } = std::mem::take(&mut self.word_doubts);
        for Limit { expr, most, word } in &limits {
            let own = limits.iter().filter(|other| other.word.is_none() && other.expr == *expr);
            let own = expr.constant().or(own.map(|limit| limit.most).min());
            if let Some(word) = word.as_ref().filter(|_| own.is_some_and(|own| own != *most)) {
                return one_word(word);
            }
        }
        let is_long =
            |axis: AxisId| self.model.axes[axis].length.range(&self.model.ranges).high > 1;
        unless_short.into_iter().find(|doubt| is_long(doubt.0)).map_or(Ok(()), |doubt| Err(doubt.1))
    }
}

fn one_word((name, place): &(String, Place)) -> Result<()> {
    let message =
        format!("`{name}[...]` is one word of that many letters, so `|{name}|` is given twice");
    let help = format!(
        "for a list of words, lay out `repeat n: {name}`; for one word, leave this line out"
    );
    place.refuse(message, help)
}
