//! The core against worked cases, and against naive models on seeded random input.

mod campaigns;
mod clock;
mod late;
mod masks;
mod model;
mod parsers;
mod pauses;
mod prizes;
mod random_histories;
mod ranks;
mod reminders;
mod rewards;
mod rules;
mod schedules;
mod stats;
mod story;
mod streaks;
mod timelines;
mod travel;
mod travel_searches;
