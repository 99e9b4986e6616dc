//! Rows that are written several to a statement, since a statement costs about as much as a row.

use super::{Connection, Value};
use crate::Result;

/// A Durable Object's limit for one statement.
const MOST_PARAMS: usize = 100;

/// A way to write rows of one table. A row's first column is its key.
///
/// The statements say `OR FAIL`, so that SQLite does not prepare to undo each alone. A failure undoes the transaction.
pub struct Write {
    table: &'static str,
    columns: usize,
    /// For one row, for two, and so on.
    statements: Vec<String>,
}

impl Write {
    pub fn insert(table: &'static str, columns: &str) -> Self {
        Self::new(table, columns, |rows| format!("INSERT OR FAIL INTO {table} ({columns}) VALUES {rows}"))
    }

    pub fn update(table: &'static str, columns: &str) -> Self {
        // SQLite names the columns of `VALUES` column1, column2 and so on.
        let pairs = columns.split(',').zip(1..).map(|(name, place)| format!("{name} = column{place}"));
        let pairs: Vec<_> = pairs.collect();
        let (key, others) = (&pairs[0], pairs[1..].join(","));
        Self::new(table, columns, |rows| {
            format!("UPDATE OR FAIL {table} SET {others} FROM (VALUES {rows}) WHERE {key}")
        })
    }

    fn new(table: &'static str, names: &str, statement: impl Fn(String) -> String) -> Self {
        let columns = names.split(',').count();
        let row = format!("({})", vec!["?"; columns].join(", "));
        let statements = (1..=MOST_PARAMS / columns).map(|rows| statement(vec![&*row; rows].join(", ")));
        Self { table, columns, statements: statements.collect() }
    }
}

/// The rows that a transaction has not sent yet: less than a full statement for each [`Write`].
///
/// No two have the same table and key, so the order in which they are sent does not matter.
#[derive(Default)]
pub(super) struct Unsent(Vec<(&'static Write, Vec<Value<'static>>)>);

impl Unsent {
    pub fn add(&mut self, write: &'static Write, row: Vec<Value>, connection: &dyn Connection) -> Result<()> {
        if self.has(write.table, &row[0]) {
            self.send_all(connection)?;
        }
        let place = self.0.iter().position(|(known, _)| std::ptr::eq(*known, write)).unwrap_or_else(|| {
            self.0.push((write, Vec::new()));
            self.0.len() - 1
        });
        let values = &mut self.0[place].1;
        values.extend(row.into_iter().map(Value::into_owned));
        if values.len() == write.columns * write.statements.len() {
            send(write, values, connection)?;
        }
        Ok(())
    }

    pub fn send_all(&mut self, connection: &dyn Connection) -> Result<()> {
        let mut waiting = self.0.iter_mut().filter(|(_, values)| !values.is_empty());
        waiting.try_for_each(|(write, values)| send(write, values, connection))
    }

    fn has(&self, table: &str, key: &Value) -> bool {
        let mut of_table = self.0.iter().filter(|(write, _)| write.table == table);
        of_table.any(|(write, values)| values.chunks(write.columns).any(|row| row[0] == *key))
    }
}

fn send(write: &Write, values: &mut Vec<Value>, connection: &dyn Connection) -> Result<()> {
    let sent = connection.execute(&write.statements[values.len() / write.columns - 1], values);
    values.clear();
    sent
}
