use std::collections::BTreeMap;

use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::timeline::{Span, Spans, Timeline, TimelineDay, TimelineQuery, TimelineRules};
use daybit_core::{Date, Instant, Refusal};
use fastrand::Rng;

use crate::story::{date, for_seeds, fuzz_seeds, instant, now};

const WIDTHS: [u32; 12] = [1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60];

fn timeline(slot_minutes: u32, zone: &str, at: Instant) -> Timeline {
    Timeline::new(TimelineRules { slot_minutes, ..Default::default() }, Some(zone), now(at))
}

fn slots_on(zone: &str, marks: &[&str], day: &str) -> (Vec<u32>, u32) {
    let mut timeline = timeline(15, zone, instant(marks[marks.len() - 1]));
    for at in marks {
        timeline.mark(Span::of_instant(instant(at)), true).expect("a mark in time");
    }
    let day = timeline.day(date(day));
    (day.slots.iter().collect(), day.slot_count())
}

fn random_span(random: &mut Rng, from: Instant, minutes: i64) -> Span {
    let start = random.i64(0..minutes);
    Span::new(from + start * MINUTE_MS, from + (start + random.i64(1..600)).min(minutes) * MINUTE_MS)
}

#[test]
fn slots_count_elapsed_time_from_midnight() {
    assert_eq!(
        slots_on("UTC", &["2025-06-01T00:16:00Z", "2025-06-01T01:27:00Z"], "2025-06-01"),
        (vec![1, 5], 96)
    );
    let autumn = ["2025-10-26T00:20:00Z", "2025-10-26T01:20:00Z", "2025-10-26T22:20:00Z"];
    assert_eq!(slots_on("Europe/Berlin", &autumn, "2025-10-26"), (vec![9, 13, 97], 100));
    assert_eq!(slots_on("Europe/Berlin", &["2025-03-30T21:59:00Z"], "2025-03-30"), (vec![91], 92));
}

#[test]
fn the_last_slot_of_a_day_of_24_and_a_half_hours_is_short() {
    let midnight = instant("2025-04-06T13:30:00Z");
    let days =
        timeline(60, "Australia/Lord_Howe", midnight).mark(Span::of_instant(midnight - 1), true).unwrap();
    assert_eq!(days[0].slot_count(), 25);
    assert_eq!(days[0].ranges().as_slice(), [Span::new(midnight - 30 * MINUTE_MS, midnight)]);
}

#[test]
fn a_mark_is_refused_in_the_future_and_past_the_kept_days() {
    let at = instant("2025-06-10T12:00:00Z");
    let mark = |when| timeline(15, "UTC", at).mark(Span::of_instant(when), true).map(|days| days.len());
    assert_eq!(mark(at + 5 * MINUTE_MS), Ok(1));
    assert_eq!(mark(at + 5 * MINUTE_MS + 1), Err(Refusal::MarkInFuture { now: at }));
    assert_eq!(mark(instant("2025-06-04T00:00:00Z")), Ok(1));
    assert_eq!(
        mark(instant("2025-06-03T23:59:59Z")),
        Err(Refusal::MarkTooOld { earliest: date("2025-06-04") })
    );
}

#[test]
fn marks_agree_with_a_list_of_intervals() {
    for_seeds(60, |random| {
        // Berlin's midnights are on the hour, so all slots lie on one grid. The clocks go back on the 26th.
        let (from, width) = (instant("2025-10-24T22:00:00Z"), WIDTHS[random.usize(..12)]);
        let (mut timeline, slot) =
            (timeline(width, "Europe/Berlin", from + 3 * DAY_MS), i64::from(width) * MINUTE_MS);
        let mut intervals = Vec::new();
        for _ in 0..12 {
            let (span, on) = (random_span(random, from, 3 * 1440), random.u8(..3) > 0);
            timeline.mark(span, on).unwrap();
            assert_eq!(timeline.mark(span, on), Ok(vec![]), "a repeat changes nothing");
            let (first, last) = ((span.start - from) / slot, (span.end - 1 - from) / slot);
            intervals.push((Span::new(from + first * slot, from + (last + 1) * slot), on));
        }
        let days = ["2025-10-25", "2025-10-26", "2025-10-27"].map(|day| timeline.day(date(day)).ranges());
        let mut minutes_on = 0;
        for at in (0..4 * 1440).map(|minute| from + minute * MINUTE_MS) {
            let expected = intervals.iter().rfind(|(span, _)| span.contains(at)).is_some_and(|&(_, on)| on);
            assert_eq!(days.iter().any(|ranges| ranges.contains(at)), expected, "{at}");
            minutes_on += u32::from(expected);
        }
        assert_eq!(days.iter().map(Spans::minutes).sum::<u32>(), minutes_on);
        assert!(days.iter().all(|ranges| ranges.as_slice().is_sorted_by(|a, b| a.end < b.start)), "merged");
    });
}

/// As format 1 stored marks in Pago Pago on 1 and 3 June, and then two between them in Kiritimati.
fn days_out_of_order() -> Vec<TimelineDay> {
    let day = |day, start, end, slots: &[u32]| TimelineDay {
        date: date(day),
        span: Span::new(instant(start), instant(end)),
        slot_minutes: 15,
        expires_at: instant(start) + 7 * DAY_MS,
        slots: slots.iter().copied().collect(),
    };
    vec![
        day("2025-06-01", "2025-06-01T11:00:00Z", "2025-06-02T11:00:00Z", &[8]),
        day("2025-06-02", "2025-06-01T10:00:00Z", "2025-06-03T10:00:00Z", &[1, 108]),
        day("2025-06-03", "2025-06-03T11:00:00Z", "2025-06-04T11:00:00Z", &[8]),
    ]
}

#[test]
fn a_day_between_two_of_a_far_zone_begins_no_earlier_than_the_first() {
    let (at, mut days) = (instant("2025-07-01T12:00:00Z"), Vec::new());
    for (zone, mark) in [
        ("Pacific/Pago_Pago", "2025-06-28T13:00:00Z"),
        ("Pacific/Pago_Pago", "2025-06-30T13:00:00Z"),
        ("Pacific/Kiritimati", "2025-06-29T13:00:00Z"),
    ] {
        let mut timeline = timeline(15, zone, at);
        timeline.load(days.clone());
        days.extend(timeline.mark(Span::of_instant(instant(mark)), true).unwrap());
    }
    days.sort_by_key(|day| day.date);
    assert_eq!((days.len(), TimelineDay::validate_order(&days)), (3, Ok(())));
    assert!(days[1].ranges().contains(instant("2025-06-29T13:00:00Z")));
    assert!(TimelineDay::validate_order(&days_out_of_order()).is_err());
}

#[test]
fn fuzz_changes_of_zone_and_width_move_nothing_and_lose_no_mark() {
    for_seeds(fuzz_seeds(600), |random| {
        let from = instant("2025-06-01T00:00:00Z");
        let is_of_format_1 = random.u8(..4) == 0;
        let days = if is_of_format_1 { days_out_of_order() } else { Vec::new() };
        let mut marked: Vec<Span> = days.iter().flat_map(|day| day.ranges().as_slice().to_vec()).collect();
        let mut stored: BTreeMap<Date, TimelineDay> = days.into_iter().map(|day| (day.date, day)).collect();
        for _ in 0..10 {
            let zone = ["UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Pacific/Pago_Pago", "Asia/Shanghai"]
                [random.usize(..5)];
            let mut timeline = timeline(WIDTHS[random.usize(..12)], zone, from + 4 * DAY_MS);
            let span = random_span(random, from, 4 * 1440);
            timeline
                .load(stored.values().filter(|day| Timeline::dates_near(span).contains(day.date)).cloned());
            for day in timeline.mark(span, true).unwrap() {
                assert_eq!(day.validate(), Ok(()));
                if let Some(old) = stored.insert(day.date, day.clone()) {
                    assert_eq!((old.span.start, old.slot_minutes), (day.span.start, day.slot_minutes));
                }
            }
            marked.push(span);

            let mut backed_up = Vec::from_iter(stored.values().cloned());
            assert_eq!(TimelineDay::mend_order(&mut backed_up), usize::from(is_of_format_1));
            assert_eq!(TimelineDay::validate_order(&backed_up), Ok(()));
            for (mended, day) in backed_up.iter().zip(stored.values()) {
                assert_eq!((mended.validate(), mended.ranges()), (Ok(()), day.ranges()));
            }
        }
        let on: Spans = stored.values().flat_map(TimelineDay::ranges).collect();
        let marked: Spans = marked.into_iter().collect();
        assert_eq!(marked.combine(&on, |marked, on| marked && !on), Spans::default());
        let slack = marked
            .as_slice()
            .iter()
            .map(|span| Span::new(span.start - 60 * MINUTE_MS, span.end + 60 * MINUTE_MS));
        assert_eq!(on.combine(&slack.collect(), |on, near| on && !near), Spans::default());
        let minutes_by_day: u32 = stored.values().map(|day| day.ranges().minutes()).sum();
        assert_eq!(minutes_by_day, on.minutes(), "no minute is counted in two days");
    });
}

#[test]
fn queries_agree_with_each_minute_tested_alone() {
    for_seeds(60, |random| {
        let from = instant("2025-06-01T00:00:00Z");
        let days = BTreeMap::from(["a", "b", "c"].map(|name| {
            let mut timeline = timeline(WIDTHS[random.usize(..12)], "UTC", from + DAY_MS);
            for _ in 0..2 {
                timeline.mark(random_span(random, from, 1440), true).unwrap();
            }
            (name, timeline.ranges())
        }));
        let query: TimelineQuery = serde_json::from_str(
            r#"{"or": [{"and": [{"timeline": "a"}, {"not": {"timeline": "b"}}]},
                       {"xor": [{"timeline": "a"}, {"timeline": "b"}, {"not": {"timeline": "c"}}]}]}"#,
        )
        .unwrap();
        let (result, ranges) =
            (query.evaluate(Span::new(from, from + DAY_MS), &days), ["a", "b", "c"].map(|name| &days[name]));
        for at in (0..1440).map(|minute| from + minute * MINUTE_MS) {
            let [a, b, c] = ranges.map(|ranges| ranges.contains(at));
            assert_eq!(result.contains(at), (a && !b) || (a ^ b ^ !c), "{at}");
        }
    });
}
