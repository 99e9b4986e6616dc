//! SQLite as a Durable Object has it: every number is an `f64`, a row is at most 2 MB, and a statement has 100 parameters.

use std::cell::Cell;
use std::rc::Rc;

use daybit_shard::sql::{Connection, Value};
use daybit_shard::{Error, Result};
use rusqlite::limits::Limit;
use rusqlite::types::Value as Stored;
use rusqlite::{StatementStatus, params_from_iter};

#[derive(Clone)]
pub struct Sqlite {
    pub connection: Rc<rusqlite::Connection>,
    /// How many more statements succeed, as if the process were then killed.
    pub statements_left: Rc<Cell<usize>>,
}

impl Sqlite {
    pub fn new() -> Self {
        let connection = rusqlite::Connection::open_in_memory().expect("a database");
        connection.set_prepared_statement_cache_capacity(200);
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, 2_000_000).expect("a limit");
        connection.set_limit(Limit::SQLITE_LIMIT_VARIABLE_NUMBER, 100).expect("a limit");
        Self { connection: Rc::new(connection), statements_left: Rc::new(Cell::new(usize::MAX)) }
    }

    pub fn count(&self, from: &str) -> i64 {
        self.connection
            .query_row(&format!("SELECT count(*) FROM {from}"), [], |row| row.get(0))
            .expect("a count")
    }

    fn spend_statement(&self) -> Result<()> {
        self.statements_left.set(self.statements_left.get().checked_sub(1).ok_or(Error::failed("killed"))?);
        Ok(())
    }
}

impl Connection for Sqlite {
    fn execute(&self, statement: &str, params: &[Value]) -> Result<()> {
        if !params.is_empty() {
            return self.query(statement, params).map(drop);
        }
        self.spend_statement()?;
        self.connection.execute_batch(statement).map_err(Error::failed)
    }

    fn query(&self, statement: &str, params: &[Value]) -> Result<Vec<Vec<Value<'static>>>> {
        self.spend_statement()?;
        let mut prepared = self.connection.prepare_cached(statement).map_err(Error::failed)?;
        let is_first_use = prepared.get_status(StatementStatus::VmStep) == 0;
        let columns = 0..prepared.column_count();
        let rows = prepared.query_map(params_from_iter(params.iter().map(to_stored)), |row| {
            columns.clone().map(|column| row.get(column).map(from_stored)).collect()
        });
        let rows = rows.and_then(Iterator::collect).map_err(Error::failed);
        let is_replanned = is_first_use && prepared.get_status(StatementStatus::RePrepare) > 0;
        assert!(
            !is_replanned,
            "SQLite plans this again at each use, as the docs of `sql` explain: {statement}"
        );
        rows
    }

    fn transaction(&self, work: &mut dyn FnMut() -> bool) -> Result<()> {
        self.connection.execute_batch("SAVEPOINT work").map_err(Error::failed)?;
        self.connection
            .execute_batch(if work() { "RELEASE work" } else { "ROLLBACK TO work; RELEASE work" })
            .map_err(Error::failed)
    }
}

fn to_stored(value: &Value) -> Stored {
    match value {
        Value::Null => Stored::Null,
        Value::Integer(number) => Stored::Real(*number as f64),
        Value::Text(text) => Stored::Text(text.to_string()),
        Value::Blob(bytes) => Stored::Blob(bytes.to_vec()),
    }
}

fn from_stored(stored: Stored) -> Value<'static> {
    match stored {
        Stored::Null => Value::Null,
        Stored::Integer(number) => Value::Integer(number as f64 as i64),
        Stored::Real(number) => Value::Integer(number as i64),
        Stored::Text(text) => Value::Text(text.into()),
        Stored::Blob(bytes) => Value::Blob(bytes.into()),
    }
}
