//! Rows that wait for others, against a map that takes each at once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daybit_shard::sql::{Database, NONE, Write};
use daybit_shard::{Error, Result};

use crate::sqlite::Sqlite;

static INSERT: LazyLock<Write> = LazyLock::new(|| Write::insert("pairs", "id, kind, value", |_| false));
static INSERT_BY_KIND: LazyLock<Write> =
    LazyLock::new(|| Write::insert("pairs", "id, kind, value", |name| name == "kind"));
static UPDATE: LazyLock<Write> =
    LazyLock::new(|| Write::update("pairs", "id, kind, value", |name| name == "kind"));

type Pairs = BTreeMap<u32, (u32, u32)>;

fn database() -> Database {
    let db = Database::new(Sqlite::new());
    db.run("CREATE TABLE pairs (id INTEGER PRIMARY KEY, kind INTEGER, value INTEGER NOT NULL)", NONE)
        .expect("a table");
    db
}

fn stored(db: &Database) -> Pairs {
    let rows = db.rows("SELECT id, kind, value FROM pairs", NONE).expect("rows");
    rows.into_iter().map(|(id, kind, value)| (id, (kind, value))).collect()
}

/// A transaction of writes, reads and inner transactions, which may be rolled back.
fn transact(db: &Database, model: &mut Pairs, random: &mut fastrand::Rng, depth: u32) {
    let (mut changed, commits) = (model.clone(), random.u8(..4) > 0);
    let outcome = db.transaction(|| {
        let kinds = [1, 3, 1000][random.usize(..3)];
        // With one id after another, statements fill up.
        let ids = [Some(5), Some(100_000), None][random.usize(..3)];
        for step in 0..random.u32(..200) {
            match random.u8(..100) {
                0 => assert_eq!(stored(db), changed),
                1 if depth < 2 => transact(db, &mut changed, random, depth + 1),
                _ => {
                    let id = ids.map_or(step, |ids| random.u32(..ids));
                    let (kind, value) = (random.u32(..kinds), random.u32(..));
                    let insert = if random.bool() { &INSERT } else { &INSERT_BY_KIND };
                    db.write(
                        if changed.insert(id, (kind, value)).is_some() { &UPDATE } else { insert },
                        (id, kind, value),
                    )?;
                }
            }
        }
        if commits { Ok(()) } else { Err(Error::failed("undone")) }
    });
    assert_eq!(outcome.is_ok(), commits);
    if commits {
        *model = changed;
    }
}

#[test]
fn reads_and_commits_see_every_write_in_its_order() {
    for seed in 0..40 {
        let (db, mut model, mut random) = (database(), Pairs::new(), fastrand::Rng::with_seed(seed));
        for _ in 0..4 {
            transact(&db, &mut model, &mut random, 0);
            assert_eq!(stored(&db), model, "seed {seed}");
        }
    }
}

#[test]
fn a_row_that_fails_at_the_end_undoes_those_before_it() {
    let db = database();
    let outcome: Result<()> = db.transaction(|| {
        db.write(&INSERT, (1_u32, 0_u32, Some(1_u32)))?;
        db.write(&INSERT, (2_u32, 0_u32, None::<u32>))
    });
    assert!(outcome.is_err());
    assert_eq!(stored(&db), Pairs::new());
}
