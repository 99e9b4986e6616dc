//! Rows that hold no data: a database client's lines and count of rows, and a spreadsheet's total.

use super::Row;
use super::cells::split_digits;

const TOTALS: [&str; 16] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "итого",
    "合计",
    "总计",
    "小计",
    "汇总",
    "合計",
    "總計",
    "합계",
];

/// `----+----`, psql's `(7 rows)`, or mysql's `7 rows in set (0.00 sec)`.
pub fn is_frame(row: &Row) -> bool {
    let mut cells = row.cells().filter(|cell| !cell.is_empty());
    let Some(first) = cells.next() else { return false };
    let is_line = |cell: &str| cell.contains("--") && cell.bytes().all(|byte| b"-+=:".contains(&byte));
    if is_line(first) { cells.all(is_line) } else { is_count_of_rows(first) && cells.next().is_none() }
}

fn is_count_of_rows(text: &str) -> bool {
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let (number, rest) = split_digits(bracketed.unwrap_or(text));
    // psql translates the word.
    let is_word = bracketed.is_some() && rest.trim_start().starts_with(char::is_alphabetic);
    !number.is_empty() && (is_word || rest.starts_with(" rows in set") || rest.starts_with(" row in set"))
}

pub fn is_labelled_total(row: &Row) -> bool {
    row.cells().find(|cell| !cell.is_empty()).is_some_and(is_total)
}

/// `Total`, `Total:` or `Total: 7`.
pub fn is_total(cell: &str) -> bool {
    let label = cell.split([':', '：']).next().unwrap_or(cell).trim_end();
    TOTALS.iter().any(|total| label.chars().flat_map(char::to_lowercase).eq(total.chars()))
}
