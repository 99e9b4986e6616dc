//! The core against worked cases, and against naive models on seeded random input.

mod campaigns;
mod clock;
mod masks;
mod model;
mod random_histories;
mod ranks;
mod rewards;
mod rules;
mod stats;
mod story;
mod streaks;
mod timelines;
mod travel;
mod travel_searches;
