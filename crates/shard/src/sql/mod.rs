//! SQLite, with typed parameters and rows, over whatever connection the platform has.
//!
//! SQLite plans a statement again at each use if a parameter's value could change the plan. So a limit is written
//! `LIMIT +?`, and a query that could consider a partial index but needs none says `NOT INDEXED`. The tests hold each
//! of a shard's statements to this.

mod values;
mod writes;

use std::cell::RefCell;

pub use values::{FromValue, Hex, Params, Row, ToValue, Value};
use writes::Unsent;
pub use writes::Write;

use crate::{Error, Result};

/// For a statement without parameters.
pub const NONE: () = ();

/// A connection. Integers may pass through an `f64`, as they do in a Durable Object.
pub trait Connection {
    /// Without parameters, `statement` may be several.
    fn execute(&self, statement: &str, params: &[Value]) -> Result<()>;

    fn query(&self, statement: &str, params: &[Value]) -> Result<Vec<Vec<Value<'static>>>>;

    /// Commits if `work` returns true, and else rolls back. Only a failure to do so is an error.
    fn transaction(&self, work: &mut dyn FnMut() -> bool) -> Result<()>;
}

pub struct Database {
    connection: Box<dyn Connection>,
    /// `None` outside a transaction.
    unsent: RefCell<Option<Unsent>>,
}

impl Database {
    pub fn new(connection: impl Connection + 'static) -> Self {
        Self { connection: Box::new(connection), unsent: RefCell::default() }
    }

    /// Runs a statement that returns no rows.
    pub fn run(&self, statement: &str, params: impl Params) -> Result<()> {
        self.caught_up()?.execute(statement, &params.values())
    }

    /// Only in a transaction. The row may wait for others until any other use of the database, or the commit, and so
    /// may its error.
    pub fn write(&self, write: &'static Write, row: impl Params) -> Result<()> {
        match &mut *self.unsent.borrow_mut() {
            Some(unsent) => unsent.add(write, row.values(), &*self.connection),
            None => Err(Error::failed("a write has no transaction")),
        }
    }

    pub fn rows<R: Row>(&self, query: &str, params: impl Params) -> Result<Vec<R>> {
        let rows = self.caught_up()?.query(query, &params.values())?;
        rows.into_iter().map(|row| R::read(&mut row.into_iter())).collect()
    }

    pub fn row<R: Row>(&self, query: &str, params: impl Params) -> Result<Option<R>> {
        Ok(self.rows(query, params)?.pop())
    }

    /// The first column of each row.
    pub fn column<T: FromValue>(&self, query: &str, params: impl Params) -> Result<Vec<T>> {
        Ok(self.rows(query, params)?.into_iter().map(|(value,)| value).collect())
    }

    /// The result of a query that always has one row and one column.
    pub fn value<T: FromValue>(&self, query: &str, params: impl Params) -> Result<T> {
        self.column(query, params)?.pop().ok_or_else(|| Error::failed(format_args!("no row from {query}")))
    }

    /// Commits if `work` succeeds. Outside a transaction, writes made before an error would commit too.
    pub fn transaction<T, E: From<Error>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let (mut work, mut outcome) = (Some(work), None);
        self.caught_up()?.transaction(&mut || {
            let outer = self.unsent.replace(Some(Unsent::default()));
            outcome = work.take().map(|work| {
                let output = work()?;
                self.caught_up()?;
                Ok(output)
            });
            self.unsent.replace(outer);
            matches!(outcome, Some(Ok(_)))
        })?;
        outcome.unwrap_or_else(|| Err(Error::failed("the transaction did not run").into()))
    }

    /// Brings the tables to format `latest`. `upgrade` is given the stored format, which is 0 at first.
    pub fn migrate(&self, latest: u32, upgrade: impl FnOnce(u32) -> Result<()>) -> Result<()> {
        self.transaction(|| {
            // Durable Objects do not allow `PRAGMA user_version`.
            self.run("CREATE TABLE IF NOT EXISTS format (version INTEGER PRIMARY KEY)", NONE)?;
            let stored: u32 = self.value("SELECT coalesce(max(version), 0) FROM format", NONE)?;
            if stored > latest {
                return Err(Error::failed(format_args!(
                    "the data has format {stored}, newer than this release"
                )));
            }
            if stored < latest {
                upgrade(stored)?;
                self.run("INSERT INTO format VALUES (?)", (latest,))?;
            }
            Ok(())
        })
    }

    /// The connection, once it has been sent all rows that wait.
    fn caught_up(&self) -> Result<&dyn Connection> {
        if let Some(unsent) = &mut *self.unsent.borrow_mut() {
            unsent.send_all(&*self.connection)?;
        }
        Ok(&*self.connection)
    }
}

/// Declares a row. Each field is read from the column of its name, or from the SQL after `=`. `COLUMNS` lists them.
macro_rules! named_row {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $(#[$first_doc:meta])* $first:ident: $first_type:ty, $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $selected:literal)?,)*
    }) => {
        $(#[$doc])*
        $visibility struct $name {
            $(#[$first_doc])* $visibility $first: $first_type,
            $($(#[$field_doc])* $visibility $field: $type,)*
        }

        impl $name {
            $visibility const COLUMNS: &str = concat!(stringify!($first) $(, ", ", $($selected, " AS ",)? stringify!($field))*);
        }

        impl $crate::sql::Row for $name {
            fn read(values: &mut std::vec::IntoIter<$crate::sql::Value<'static>>) -> $crate::Result<Self> {
                use $crate::sql::FromValue;
                Ok(Self { $first: FromValue::next_of(values)?, $($field: FromValue::next_of(values)?,)* })
            }
        }
    };
}

pub(crate) use named_row;
