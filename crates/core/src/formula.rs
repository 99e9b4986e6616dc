//! Terms joined by and, or, xor and not: what the queries over users and over timelines have in common.

use crate::Invalid;

const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy)]
pub enum Operator {
    And,
    Or,
    Xor,
}

/// One level of a formula.
pub enum Shape<'a, F> {
    Term,
    Joined(Operator, &'a [F]),
    Not(&'a F),
}

/// What a formula picks out: some users, or some times of a day.
pub trait Set: Clone + Default {
    #[must_use]
    fn join(self, operator: Operator, other: &Self) -> Self;
}

pub trait Formula: Sized {
    fn shape(&self) -> Shape<'_, Self>;

    /// The part of `all` that matches the formula. `term` gives the set that matches a single term.
    fn select<S: Set>(&self, all: &S, term: &impl Fn(&Self) -> S) -> S {
        match self.shape() {
            Shape::Term => term(self).join(Operator::And, all),
            Shape::Joined(operator, parts) => {
                let sets = parts.iter().map(|part| part.select(all, term));
                sets.reduce(|joined, next| joined.join(operator, &next)).unwrap_or_default()
            }
            Shape::Not(part) => part.select(all, term).join(Operator::Xor, all),
        }
    }

    fn terms(&self) -> impl Iterator<Item = &Self> {
        levels(self).into_iter().map(|(part, _)| part).filter(|part| matches!(part.shape(), Shape::Term))
    }

    /// Each and, or, xor and not counts as a term too.
    fn validate_shape(&self, most_terms: usize) -> Result<(), Invalid> {
        let parts = levels(self);
        Invalid::unless(
            parts.len() <= most_terms,
            "query",
            format_args!("must have at most {most_terms} terms"),
        )?;
        parts.into_iter().try_for_each(|(part, depth)| {
            Invalid::unless(
                depth <= MAX_DEPTH,
                "query",
                format_args!("must be at most {MAX_DEPTH} levels deep"),
            )?;
            Invalid::unless(
                !matches!(part.shape(), Shape::Joined(_, [])),
                "query",
                "has an empty and, or or xor",
            )
        })
    }
}

/// The formula and all within it, each with its depth.
fn levels<F: Formula>(formula: &F) -> Vec<(&F, usize)> {
    let (mut found, mut next) = (vec![(formula, 1)], 0);
    while let Some(&(part, depth)) = found.get(next) {
        let within = match part.shape() {
            Shape::Term => &[],
            Shape::Joined(_, parts) => parts,
            Shape::Not(part) => std::slice::from_ref(part),
        };
        found.extend(within.iter().map(|part| (part, depth + 1)));
        next += 1;
    }
    found
}
