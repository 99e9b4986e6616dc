use daybit_core::Date;
use jiff::tz::TimeZone;

use super::{assert_refused, fuzz_rounds, mutate, pick};
use crate::table::dates::{DateReader, Order};
use crate::table::zones::{Zones, zone_named};

fn read(text: &str, order: Option<Order>, zone: Option<&str>) -> anyhow::Result<String> {
    read_stored(text, order, zone, zone)
}

fn read_stored(
    text: &str,
    order: Option<Order>,
    zone: Option<&str>,
    stored_in: Option<&str>,
) -> anyhow::Result<String> {
    let [time_zone, stored_in] = [zone, stored_in].map(|name| name.map(|name| zone_named(name).unwrap()));
    DateReader::new(order, Zones { time_zone, stored_in }).date(text).map(|date| date.to_string())
}

#[test]
fn reads_the_forms_that_have_one_meaning() {
    for text in [
        "2023-09-17",
        "2023/9/17",
        "2023.09.17",
        "20230917",
        "2023年9月17日",
        "2023. 9. 17.",
        "17 Sep 2023",
        "17-SEP-2023",
        "September 17, 2023",
        "2023-09-17 23:59:59",
        "2023-09-17T23:59:59.999",
        "2023/9/17 8:05",
        "2023/9/17 11:05:00 PM",
        "2023/9/17 下午11:05",
        "2023年9月17日 8时05分",
        "20230917235959",
        "٢٠٢٣\u{200f}/٩\u{200f}/١٧",
    ] {
        assert_eq!(read(text, None, None).unwrap(), "2023-09-17", "{text}");
        assert_eq!(read(text, None, Some("Pacific/Kiritimati")).unwrap(), "2023-09-17", "{text}");
    }
}

#[test]
fn an_instant_falls_on_its_day_in_the_zone() {
    for text in [
        "2023-09-17T16:00:00Z",
        "2023-09-17 16:00:00 UTC",
        "2023-09-17 16:00:00+00",
        "2023-09-17 12:00:00.5 -0400",
        "2023-09-17 12:00 PM -04:00",
        "2023-09-17T21:45+05:45",
        "2023/9/18 12:00 AM GMT+8",
        "20230917T160000Z",
        "1694966400",
        "1694966400000",
        "1694966400.000000",
        "1694969999,9",
        "1694966400000.0",
    ] {
        assert_eq!(read(text, None, Some("Asia/Shanghai")).unwrap(), "2023-09-18", "{text}");
        assert_eq!(read(text, None, Some("Asia/Bangkok")).unwrap(), "2023-09-17", "{text}");
        assert_refused(read(text, None, None), &["--time-zone"]);
    }
}

#[test]
fn a_time_without_an_offset_is_placed_only_from_the_zone_that_it_is_stored_in() {
    let placed = |text, zone, stored_in| read_stored(text, None, Some(zone), stored_in);
    assert_refused(placed("2023-09-17 16:00", "Asia/Shanghai", None), &["--stored-in"]);
    for (text, zone, stored_in, day) in [
        ("2023-09-17 16:00", "Asia/Shanghai", "UTC", "2023-09-18"),
        ("2023-09-17 15:59:59", "+08:00", "UTC", "2023-09-17"),
        ("2023-09-17 16:00", "utc+8", "Z", "2023-09-18"),
        ("2023-09-17 03:29", "-0330", "UTC", "2023-09-16"),
        ("2023-09-17 07:59", "UTC", "+08:00", "2023-09-16"),
        // Its own offset comes first, and a date alone is no instant.
        ("2023-09-17 07:59Z", "UTC", "+08:00", "2023-09-17"),
        ("2023-09-17", "-08:00", "UTC", "2023-09-17"),
        // Berlin's clocks showed this twice, and both times it was the 29th in London.
        ("2023-10-29 02:30", "Europe/London", "Europe/Berlin", "2023-10-29"),
    ] {
        assert_eq!(placed(text, zone, Some(stored_in)).unwrap(), day, "{text} {zone}");
    }
    assert_refused(
        placed("2023-10-29 02:30", "-01:00", Some("Europe/Berlin")),
        &["2023-10-28 or 2023-10-29"],
    );
    for name in ["8", "+25:00", "CST+8", ""] {
        assert_refused(zone_named(name), &["neither a zone"]);
    }
}

#[test]
fn day_and_month_are_never_guessed() {
    assert_refused(read("3/4/2025", None, None), &["3/4/2025", "--date-order"]);
    assert_refused(read("03.04.2025", None, None), &["--date-order"]);
    assert_eq!(read("3/4/2025", Some(Order::Dmy), None).unwrap(), "2025-04-03");
    assert_eq!(read("3/4/2025", Some(Order::Mdy), None).unwrap(), "2025-03-04");
    assert_eq!(read("4/4/2025", None, None).unwrap(), "2025-04-04");
    assert_refused(read("13/4/2025", Some(Order::Mdy), None), &["no such day", "--date-order"]);
}

#[test]
fn a_two_digit_year_needs_the_order() {
    assert_refused(read("17/09/23", None, None), &["four-digit year", "--date-order"]);
    assert_refused(read("17-Sep-23", None, None), &["--date-order"]);
    assert_eq!(read("17/09/23", Some(Order::Dmy), None).unwrap(), "2023-09-17");
    assert_eq!(read("17/09/23", Some(Order::Ymd), None).unwrap(), "2017-09-23");
}

#[test]
fn refuses_what_is_no_date() {
    for (text, cause) in [
        ("", "not a date"),
        ("17", "not a date"),
        ("2023917", "not a date"),
        ("2023-09", "not a date"),
        ("2023-09 08:30", "not a date"),
        ("2023-02-29", "no such day"),
        ("0000-00-00 00:00:00", "no such day"),
        ("45186", "serial number"),
        ("45186.5", "serial number"),
        ("2023-09-17 to 2023-09-20", "not a time"),
        ("2023-09-17 24:00:00", "no clock"),
        ("2023-09-17 08:00 CST", "offset"),
    ] {
        assert_refused(read(text, None, Some("UTC")), &[cause]);
    }
}

#[test]
fn fuzz_dates() {
    let pieces =
        ["", "0", "9", "-", "/", ":", "+", " ", ".", "T", "Z", "PM", "年", "é", "99999999999", "Sep"];
    for mut rng in fuzz_rounds() {
        let date = Date::from_epoch_days(rng.i32(0..40_000));
        let (y, m, d) = (date.month().year(), date.month().number(), date.day());
        let forms = [
            (format!("{y}/{m}/{d}"), None),
            (format!("{y}{m:02}{d:02}"), None),
            (format!("{y}年{m}月{d}日"), None),
            (format!("{d:02}.{m:02}.{y}"), Some(Order::Dmy)),
            (format!("{m}/{d}/{y}"), Some(Order::Mdy)),
        ];
        let (written, order) = &forms[rng.usize(..forms.len())];
        let text =
            format!("{written}{}", pick(&mut rng, &["", " 0:00", "T23:59:59.9Z", " 1:02:03 PM +08:00"]));
        assert_eq!(read(&text, *order, Some("UTC")).unwrap(), date.to_string(), "{text}");

        // Offsets agree with an independent parser.
        let (hour, sign, offset) = (rng.u8(..24), pick(&mut rng, &['+', '-']), rng.u8(..15));
        let instant = format!("{date}T{hour:02}:30:00{sign}{offset:02}:45");
        let zone = pick(&mut rng, &["America/New_York", "Asia/Kathmandu", "Pacific/Apia"]);
        let expected = TimeZone::get(zone).unwrap().to_datetime(instant.parse().unwrap()).date();
        assert_eq!(read(&instant, None, Some(zone)).unwrap(), expected.to_string(), "{instant}");

        // What is accepted without an order means the same with one.
        let damaged = String::from_utf8_lossy(&mutate(&mut rng, text.as_bytes(), &pieces)).into_owned();
        if let Ok(date) = read(&damaged, None, Some("UTC")) {
            for order in [Order::Dmy, Order::Mdy] {
                assert_eq!(read(&damaged, Some(order), Some("UTC")).unwrap(), date, "{damaged}");
            }
        }
    }
}
