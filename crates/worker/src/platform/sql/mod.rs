//! A Durable Object's SQLite.
//!
//! It is bound here because workers-rs has no `transactionSync`, and aborts on some SQL errors.

mod packed;

use daybit_shard::sql::{Connection, Database, Value};
use daybit_shard::{Error, Result};
use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;

use super::constant;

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
    fn exec(this: &Sql, query: &JsString, parameters: &Array) -> Thrown<Cursor>;

    type Cursor;
}

pub fn database(storage: &worker::Storage) -> Database {
    let storage = storage.as_raw().unchecked_ref::<Storage>().clone();
    Database::new(ObjectSql { sql: storage.sql(), storage })
}

struct ObjectSql {
    storage: Storage,
    sql: Sql,
}

impl ObjectSql {
    fn exec(&self, statement: &str, params: &[Value]) -> Result<Cursor> {
        self.sql.exec(&constant(statement), &packed::params(params)).map_err(failure)
    }
}

impl Connection for ObjectSql {
    fn execute(&self, statement: &str, params: &[Value]) -> Result<()> {
        self.exec(statement, params).map(drop)
    }

    fn query(&self, statement: &str, params: &[Value]) -> Result<Vec<Vec<Value<'static>>>> {
        packed::rows(&self.exec(statement, params)?).map_err(failure)
    }

    fn transaction(&self, work: &mut dyn FnMut() -> bool) -> Result<()> {
        let mut rolled_back = false;
        let ended = self.storage.transaction_sync(&mut || {
            rolled_back = !work();
            if rolled_back { Err(JsValue::NULL) } else { Ok(()) }
        });
        if rolled_back { Ok(()) } else { ended.map_err(failure) }
    }
}

fn failure(thrown: JsValue) -> Error {
    Error::failed(worker::Error::from(thrown))
}
