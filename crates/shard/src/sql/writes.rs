//! Rows that are written several to a statement, since each statement and each parameter has its cost.

use super::{Connection, Value};
use crate::Result;

/// A Durable Object's limit for one statement.
const MOST_PARAMS: usize = 100;
/// Bounds the search among the statements that are being filled.
const MOST_WAITING: usize = 32;

/// A way to write rows of one table. A row's first column is its key.
///
/// A *shared* column is one in which many rows have the same value, which is then passed once. Only rows that agree in
/// all shared columns go in one statement. The key is never shared.
///
/// The statements say `OR FAIL`, so that SQLite does not prepare to undo each alone. A failure undoes the transaction.
pub struct Write {
    table: &'static str,
    /// For each column, whether a statement takes one value for all its rows.
    is_shared: Vec<bool>,
    /// How many columns are not shared.
    width: usize,
    /// For one row, for two, and so on. The shared values are their first parameters.
    statements: Vec<String>,
}

impl Write {
    pub fn insert(table: &'static str, columns: &str, is_shared: impl Fn(&str) -> bool) -> Self {
        Self::new(table, columns, is_shared, |shared, own, rows| {
            // Each row names the shared parameters by their numbers. A bare `?` is the next after the highest so far.
            let marks = (1..=shared.len()).map(|number| format!("?{number}"));
            let row = Vec::from_iter(marks.chain(own.iter().map(|_| "?".to_owned()))).join(", ");
            let columns = [shared, own].concat().join(", ");
            format!("INSERT OR FAIL INTO {table} ({columns}) VALUES {}", repeat_row(&row, rows))
        })
    }

    pub fn update(table: &'static str, columns: &str, is_shared: impl Fn(&str) -> bool) -> Self {
        Self::new(table, columns, is_shared, |shared, own, rows| {
            let values = repeat_row(&vec!["?"; own.len()].join(", "), rows);
            let once = shared.iter().map(|name| format!("{name} = ?"));
            // SQLite names the columns of `VALUES` column1, column2 and so on.
            let mut own = own.iter().zip(1..).map(|(name, place)| format!("{name} = column{place}"));
            let key = own.next().unwrap_or_default();
            let changes = Vec::from_iter(once.chain(own)).join(", ");
            format!("UPDATE OR FAIL {table} SET {changes} FROM (VALUES {values}) WHERE {key}")
        })
    }

    /// `statement` is given the shared columns, the others, and the number of rows.
    fn new(
        table: &'static str,
        columns: &str,
        is_shared: impl Fn(&str) -> bool,
        statement: impl Fn(&[&str], &[&str], usize) -> String,
    ) -> Self {
        let names = || columns.split(',').map(str::trim);
        let (shared, own): (Vec<_>, Vec<_>) = names().partition(|name| is_shared(name));
        let most_rows = (MOST_PARAMS - shared.len()) / own.len();
        let statements = (1..=most_rows).map(|rows| statement(&shared, &own, rows)).collect();
        Self { table, is_shared: names().map(is_shared).collect(), width: own.len(), statements }
    }

    fn shared_values<'a, 'v>(&'a self, row: &'a [Value<'v>]) -> impl Iterator<Item = &'a Value<'v>> {
        row.iter().zip(&self.is_shared).filter_map(|(value, is_shared)| is_shared.then_some(value))
    }
}

fn repeat_row(marks: &str, rows: usize) -> String {
    vec![format!("({marks})"); rows].join(", ")
}

/// A statement that has room for more rows.
struct Waiting {
    write: &'static Write,
    params: Vec<Value<'static>>,
    rows: usize,
}

impl Waiting {
    fn new(write: &'static Write, row: &[Value]) -> Self {
        let mut params = Vec::with_capacity(MOST_PARAMS);
        params.extend(write.shared_values(row).cloned().map(Value::into_owned));
        Self { write, params, rows: 0 }
    }

    fn takes(&self, write: &Write, row: &[Value]) -> bool {
        std::ptr::eq(self.write, write) && write.shared_values(row).zip(&self.params).all(|(a, b)| a == b)
    }

    fn has(&self, table: &str, key: &Value) -> bool {
        let mut rows = self.params.rchunks(self.write.width).take(self.rows);
        self.write.table == table && rows.any(|row| row[0] == *key)
    }

    fn push(&mut self, row: Vec<Value>) {
        let own = row.into_iter().zip(&self.write.is_shared).filter(|(_, is_shared)| !**is_shared);
        self.params.extend(own.map(|(value, _)| value.into_owned()));
        self.rows += 1;
    }

    fn send(self, connection: &dyn Connection) -> Result<()> {
        connection.execute(&self.write.statements[self.rows - 1], &self.params)
    }
}

/// The rows that a transaction has not sent yet.
///
/// No two have the same table and key, so the order in which they are sent does not matter.
#[derive(Default)]
pub(super) struct Unsent(Vec<Waiting>);

impl Unsent {
    pub fn add(&mut self, write: &'static Write, row: Vec<Value>, connection: &dyn Connection) -> Result<()> {
        if self.0.len() == MOST_WAITING || self.0.iter().any(|waiting| waiting.has(write.table, &row[0])) {
            self.send_all(connection)?;
        }
        let place = self.0.iter().position(|waiting| waiting.takes(write, &row)).unwrap_or_else(|| {
            self.0.push(Waiting::new(write, &row));
            self.0.len() - 1
        });
        self.0[place].push(row);
        if self.0[place].rows == write.statements.len() {
            self.0.swap_remove(place).send(connection)?;
        }
        Ok(())
    }

    pub fn send_all(&mut self, connection: &dyn Connection) -> Result<()> {
        self.0.drain(..).try_for_each(|waiting| waiting.send(connection))
    }
}
