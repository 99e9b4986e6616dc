//! Files that people have in place of a table, and how to get a table from each.

use anyhow::{Result, bail};

const HOW_TO_EXPORT: &str = "Export the table as CSV, with one of:
  mysql --batch -e 'SELECT * FROM my_table' my_database > rows.tsv
  psql --csv -c 'SELECT * FROM my_table' my_database > rows.csv
  sqlite3 -header -csv my.db 'SELECT * FROM my_table' > rows.csv";

/// Fails if a file that starts with these bytes is known to be something else.
pub fn refuse(start: &[u8]) -> Result<()> {
    match start {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            bail!(
                "it is an .xls workbook, or one with a password. Save the table as .xlsx or CSV, without one"
            )
        }
        [0x1F, 0x8B, ..] => bail!("it is compressed with gzip. Unpack it first"),
        _ if start.starts_with(b"SQLite format 3") => bail!("it is a SQLite database. {HOW_TO_EXPORT}"),
        _ if start.starts_with(b"PGDMP") || is_sql(start) => {
            bail!("it is a SQL dump. Load it into a database. {HOW_TO_EXPORT}")
        }
        _ => Ok(()),
    }
}

/// The list of columns in a statement could pass for a header, so this is asked before one is looked for.
fn is_sql(start: &[u8]) -> bool {
    const STATEMENTS: [&str; 5] = ["INSERT INTO ", "REPLACE INTO ", "CREATE TABLE ", "DROP TABLE ", "COPY "];
    const PREAMBLES: [&str; 8] = ["--", "/*", "#", "SET ", "USE ", "BEGIN", "PRAGMA ", "LOCK TABLES "];
    let starts_with_any = |line: &str, words: &[&str]| {
        words.iter().any(|word| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
    };
    // A title such as "Copy of check-ins" has neither.
    let is_statement = |line: &str| {
        starts_with_any(line, &STATEMENTS) && (line.ends_with([';', '(']) || line.contains("VALUES"))
    };
    let text = encoding_rs::UTF_8.decode(start).0;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(|first| {
        is_statement(first) || starts_with_any(first, &PREAMBLES) && lines.any(is_statement)
    })
}
