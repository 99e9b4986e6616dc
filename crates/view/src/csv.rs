//! User ids as a file that a spreadsheet neither runs nor rewrites.
//!
//! Quotes do not stop a spreadsheet from reading `=1+1` as a formula or `007` as 7. So an id that is not
//! certain to stay as it is gets a leading apostrophe, and removing one from each cell that has it gives the
//! ids back.

use daybit_api::UserId;
use daybit_core::Month;

/// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Longer numbers are shown with an exponent, and saved that way.
const MOST_PLAIN_DIGITS: usize = 11;

pub fn of_users(users: &[UserId]) -> String {
    let mut file = format!("{BYTE_ORDER_MARK}user\r\n");
    file.extend(users.iter().map(|user| row(user.as_str())));
    file
}

pub fn needs_guard(id: &str) -> bool {
    !(is_word(id) || is_small_number(id) || is_long_hexadecimal(id))
}

fn row(id: &str) -> String {
    let guard = if needs_guard(id) { "'" } else { "" };
    format!("\"{guard}{}\"\r\n", id.replace('"', "\"\""))
}

/// It starts as no formula or number does, and is neither a truth value nor a date such as `Mar-1`.
fn is_word(id: &str) -> bool {
    let id = id.trim_end().to_lowercase();
    let (letters, rest) = id.split_at(id.find(|c: char| !c.is_alphabetic()).unwrap_or(id.len()));
    let is_date = !rest.is_empty() && Month::number_named(letters).is_some();
    let starts_plainly = !letters.is_empty() || id.starts_with(UserId::SIGN_UP_PREFIX);
    starts_plainly && !is_date && id != "true" && id != "false"
}

fn is_small_number(id: &str) -> bool {
    id.len() <= MOST_PLAIN_DIGITS && id.parse::<u64>().is_ok_and(|number| number.to_string() == id)
}

/// A UUID or a hash. An `e` alone could be an exponent.
fn is_long_hexadecimal(id: &str) -> bool {
    let has_letter = id.contains(|c: char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    let is_hexadecimal = !id.starts_with('-') && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    id.len() >= 16 && has_letter && is_hexadecimal
}

#[cfg(test)]
mod tests {
    use super::row;

    #[test]
    fn guards_what_a_spreadsheet_would_run_or_rewrite() {
        let formulas = ["=1+1", "+1", "-2", "@x", "\t=1", "\r=1", " =1", "＝1", "-a1-b2-c3-d4-f5-a6"];
        let values =
            ["007", "1e5", "1.10", "3-4", "123456789012", "1234567890123e45", "TRUE", "Mar-1", "sept2"];
        for id in formulas.into_iter().chain(values).chain(["'quoted", "#N/A", "(5)", "$5"]) {
            assert_eq!(row(id), format!("\"'{id}\"\r\n"));
        }
    }

    #[test]
    fn leaves_ordinary_ids_alone() {
        let uuid = "3f2b8c1e-9d4a-4e6b-8a57-0c1d2e3f4a5b";
        for id in
            ["user-42", "0", "12345678901", "~00ff", "签到", "a@example.com", "marker-1", "a,b;=c", uuid]
        {
            assert_eq!(row(id), format!("\"{id}\"\r\n"));
        }
    }

    #[test]
    fn quotes_and_line_breaks_stay_inside_the_cell() {
        assert_eq!(row("a\",\n=1"), "\"a\"\",\n=1\"\r\n");
    }
}
