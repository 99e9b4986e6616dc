//! A Durable Object's SQLite, with parameters and rows as tuples.
//!
//! It is bound here because workers-rs has no `transactionSync`, and aborts on some SQL errors.

use std::cell::RefCell;
use std::collections::HashMap;

use js_sys::{Array, JsString};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::error::{Error, Result};

type Thrown<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Storage;

    #[wasm_bindgen(method, getter)]
    fn sql(this: &Storage) -> Sql;

    #[wasm_bindgen(method, catch, js_name = transactionSync)]
    fn transaction_sync(this: &Storage, work: &mut dyn FnMut() -> Thrown<()>) -> Thrown<()>;

    type Sql;

    #[wasm_bindgen(method, catch, variadic)]
    fn exec(this: &Sql, query: &JsString, parameters: JsValue) -> Thrown<Cursor>;

    type Cursor;

    #[wasm_bindgen(method)]
    fn raw(this: &Cursor) -> Cursor;

    #[wasm_bindgen(method, catch, js_name = toArray)]
    fn to_array(this: &Cursor) -> Thrown<Array>;
}

/// For a statement without parameters.
pub const NONE: [u8; 0] = [];

thread_local! {
    /// Each statement's text, brought into JavaScript once. No statement holds input, so there are few.
    static STATEMENTS: RefCell<HashMap<String, JsString>> = RefCell::default();
}

pub struct Database {
    storage: Storage,
    sql: Sql,
}

impl Database {
    pub fn of(state: &worker::State) -> Self {
        let storage = state.storage().as_raw().unchecked_ref::<Storage>().clone();
        Self { sql: storage.sql(), storage }
    }

    /// Runs a statement that returns no rows.
    pub fn run(&self, query: &str, parameters: impl Serialize) -> Result<()> {
        self.exec(query, parameters).map(drop)
    }

    pub fn rows<Row: DeserializeOwned>(&self, query: &str, parameters: impl Serialize) -> Result<Vec<Row>> {
        let rows = self.exec(query, parameters)?.raw().to_array()?;
        rows.iter().map(|row| Ok(serde_wasm_bindgen::from_value(row)?)).collect()
    }

    pub fn row<Row: DeserializeOwned>(&self, query: &str, parameters: impl Serialize) -> Result<Option<Row>> {
        Ok(self.rows(query, parameters)?.pop())
    }

    /// The first column of each row.
    pub fn column<T: DeserializeOwned>(&self, query: &str, parameters: impl Serialize) -> Result<Vec<T>> {
        Ok(self.rows(query, parameters)?.into_iter().map(|(value,)| value).collect())
    }

    /// The result of a query that always has one row and one column.
    pub fn value<T: DeserializeOwned>(&self, query: &str, parameters: impl Serialize) -> Result<T> {
        self.column(query, parameters)?
            .pop()
            .ok_or_else(|| Error::unavailable(format!("no row from {query}")))
    }

    /// Commits if `work` succeeds. Outside a transaction, writes made before an error would commit too.
    pub fn transaction<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        let committed = self.storage.transaction_sync(&mut || {
            outcome = work.take().map(|work| work());
            if matches!(outcome, Some(Ok(_))) { Ok(()) } else { Err("rolled back".into()) }
        });
        match (outcome, committed) {
            (Some(Err(error)), _) => Err(error),
            (Some(Ok(value)), Ok(())) => Ok(value),
            (_, failure) => Err(failure.err().unwrap_or_default().into()),
        }
    }

    /// Brings the schema up to date. Step n of `steps` leads to format n+1.
    pub fn migrate(&self, steps: &[&str]) -> Result<()> {
        self.transaction(|| {
            // Durable Objects do not allow `PRAGMA user_version`.
            self.run("CREATE TABLE IF NOT EXISTS format (version INTEGER PRIMARY KEY)", NONE)?;
            let stored: usize = self.value("SELECT coalesce(max(version), 0) FROM format", NONE)?;
            let newer =
                || Error::unavailable(format!("the data has format {stored}, newer than this release"));
            for (step, version) in steps.get(stored..).ok_or_else(newer)?.iter().zip(stored + 1..) {
                self.run(step, NONE)?;
                self.run("INSERT INTO format VALUES (?)", (version,))?;
            }
            Ok(())
        })
    }

    fn exec(&self, query: &str, parameters: impl Serialize) -> Result<Cursor> {
        let parameters = parameters.serialize(&Serializer::new().serialize_missing_as_null(true))?;
        STATEMENTS.with_borrow_mut(|statements| {
            let text = match statements.get(query) {
                Some(text) => text,
                None => statements.entry(query.to_owned()).or_insert(query.into()),
            };
            Ok(self.sql.exec(text, parameters)?)
        })
    }
}
