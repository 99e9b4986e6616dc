//! Says what is wrong in a form, in the operator's language.

use daybit_api::limits::{MAX_ID_BYTES, MAX_KEY_NAME_CHARS, MAX_NOTE_CHARS};
use daybit_core::rules::{
    MAX_AMOUNT, MAX_BOOST_PERCENT, MAX_FREEZES, MAX_ITEM_COUNT, MAX_ITEM_LABEL_CHARS, MAX_LATE_HOURS,
    MAX_MAKE_UP_DAYS, MAX_MAKE_UPS_PER_MONTH, MAX_NAME_CHARS, MAX_PAUSE_DAYS, MAX_PAUSE_DAYS_PER_YEAR,
    MAX_POINTS, MAX_POINTS_LABEL_CHARS, MAX_TAG_CHARS, MAX_THRESHOLD_DAYS, MAX_THRESHOLDS, MAX_UNIT_CHARS,
};
use daybit_core::timeline::MAX_KEEP_DAYS;
use daybit_view::mistake::{ID, Mistake, Reason};
use daybit_web::tr;

pub fn message(mistake: &Mistake) -> String {
    match &mistake.reason {
        Reason::NotAllowed(sentence) => allowed_in(&mistake.field).unwrap_or_else(|| sentence.clone()),
        Reason::IdTaken => tr!("console-mistake-id-taken"),
        Reason::NoteMissing => tr!("console-mistake-note-missing"),
        Reason::TooFewItems => tr!("console-users-too-few-items"),
        Reason::MayNotTake => tr!("console-mistake-may-not-take"),
        Reason::KeyInDoubt => tr!("console-keys-in-doubt"),
        Reason::Stale => tr!("console-mistake-stale"),
        Reason::GrantIdTaken => tr!("console-users-grant-id-taken"),
        Reason::RepeatedDays(days) => tr!("console-programs-repeated-days", days),
    }
}

fn allowed_in(field: &str) -> Option<String> {
    let most_points = MAX_POINTS;
    let whole = |least: i64, most: i64| tr!("console-mistake-whole-number", least, most);
    let visible = |most: usize| tr!("console-mistake-visible-text", most);
    let thresholds = |most_days: u32| {
        tr!("console-mistake-thresholds", most_thresholds = MAX_THRESHOLDS, most_days, most_points)
    };
    let path: Vec<_> = field.split(['.', '[']).collect();
    Some(match path[..] {
        [ID] | ["items", _, "id"] => tr!("console-mistake-id"),
        ["name"] => tr!("console-mistake-too-long", most = MAX_NAME_CHARS),
        ["points_label"] => visible(MAX_POINTS_LABEL_CHARS),
        ["starts_on" | "from"] | ["boosts", _, "from"] => tr!("console-mistake-first-day"),
        ["ends_on"] | ["boosts", _, "to"] => tr!("console-mistake-last-day"),
        ["rewards", "daily", ..] => tr!("console-mistake-day-points", most_points),
        ["rewards", "week_total", ..] => thresholds(7),
        ["rewards", "month_total", ..] => thresholds(31),
        ["rewards", ..] => thresholds(MAX_THRESHOLD_DAYS),
        [_, "cost"] => whole(0, MAX_POINTS),
        ["make_ups", "within_days"] => whole(1, MAX_MAKE_UP_DAYS.into()),
        ["make_ups", "per_month"] => whole(1, MAX_MAKE_UPS_PER_MONTH.into()),
        ["freezes", "earn_every"] => whole(1, MAX_THRESHOLD_DAYS.into()),
        ["freezes", "max_held"] => whole(1, MAX_FREEZES.into()),
        ["url"] => tr!("console-mistake-url"),
        ["types" | "programs"] | ["schedule", "weekdays"] => tr!("console-mistake-choose-one"),
        ["schedule", "per_week"] => whole(1, 7),
        ["goal", "amount"] => whole(1, MAX_AMOUNT.into()),
        ["goal", "unit"] => visible(MAX_UNIT_CHARS),
        ["late_hours"] => whole(0, MAX_LATE_HOURS.into()),
        ["reminders", "at"] => tr!("console-mistake-time"),
        ["pauses", "days_per_year"] => whole(1, MAX_PAUSE_DAYS_PER_YEAR.into()),
        ["items", _, "label"] => visible(MAX_ITEM_LABEL_CHARS),
        ["count", ..] => whole(1, MAX_ITEM_COUNT),
        ["boosts", _, "percent"] => whole(1, MAX_BOOST_PERCENT.into()),
        ["tag"] | ["boosts", _, "tag"] => visible(MAX_TAG_CHARS),
        ["grant", "freezes"] => whole(-i64::from(MAX_FREEZES), MAX_FREEZES.into()),
        ["to"] => tr!("console-mistake-pause-end", most = MAX_PAUSE_DAYS),
        ["key_name"] => tr!("console-mistake-key-name", most = MAX_KEY_NAME_CHARS),
        ["confirm"] => tr!("console-mistake-confirm"),
        ["keep_days"] => whole(1, MAX_KEEP_DAYS.into()),
        ["grant", "points" | "count"] => tr!("console-users-bad-points"),
        ["note"] => tr!("console-mistake-too-long", most = MAX_NOTE_CHARS),
        ["grant", "id"] => tr!("console-users-bad-grant-id", most = MAX_ID_BYTES),
        _ => return None,
    })
}
