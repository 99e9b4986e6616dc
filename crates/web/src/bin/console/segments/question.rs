//! A segment as the builder holds it: a group of conditions, and of further groups.

use daybit_core::stats::Query;
use serde::{Deserialize, Serialize};

use super::condition::{Condition, Unaskable};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Join {
    And,
    Or,
    Xor,
    Nor,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Condition(Condition),
    Group(Question),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub join: Join,
    pub parts: Vec<Part>,
}

impl Question {
    pub fn of(join: Join, conditions: Vec<Condition>) -> Self {
        Self { join, parts: conditions.into_iter().map(Part::Condition).collect() }
    }

    pub fn query(&self) -> Result<Query, Unaskable> {
        let query_of = |part: &Part| match part {
            Part::Condition(condition) => condition.query(),
            Part::Group(group) => group.query(),
        };
        let query = match (self.join, self.parts.iter().map(query_of).collect::<Result<Vec<_>, _>>()?) {
            (Join::Nor, parts) => Query::Not(Box::new(Query::Or(parts))),
            (_, mut parts) if parts.len() == 1 => parts.remove(0),
            (Join::And, parts) => Query::And(parts),
            (Join::Or, parts) => Query::Or(parts),
            (Join::Xor, parts) => Query::Xor(parts),
        };
        query.validate().map_err(|_| Unaskable::TooLarge)?;
        Ok(query)
    }

    /// `path` has a position for each level on the way down.
    pub fn group_at(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |group, &at| match group.parts.get_mut(at)? {
            Part::Group(inner) => Some(inner),
            Part::Condition(_) => None,
        })
    }

    pub fn condition_at(&mut self, path: &[usize]) -> Option<&mut Condition> {
        let (&at, group) = path.split_last()?;
        match self.group_at(group)?.parts.get_mut(at)? {
            Part::Condition(condition) => Some(condition),
            Part::Group(_) => None,
        }
    }

    pub fn remove(&mut self, path: &[usize]) -> Option<Part> {
        let (&at, group) = path.split_last()?;
        let parts = &mut self.group_at(group)?.parts;
        (at < parts.len()).then(|| parts.remove(at))
    }
}
