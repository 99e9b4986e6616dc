//! English and Simplified Chinese. Both versions of a sentence sit together, where it is used.

use std::fmt::Arguments;

use leptos::prelude::*;

use crate::store::Store;
use crate::ui::live;

/// Formats the English or the Chinese text: `tr!("{count} left", "还剩 {count} 次")`.
#[macro_export]
macro_rules! tr {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::language::choose(format_args!($english), format_args!($chinese))
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

const STORE_KEY: &str = "language";

thread_local! {
    static CURRENT: ArcRwSignal<Language> = ArcRwSignal::new(Language::English);
}

impl Language {
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.get(..2)? {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// The user's own choice, or else the browser's.
    pub fn preferred() -> Self {
        let chosen = Store::preferences().text(STORE_KEY);
        chosen.into_iter().chain(browser_tags()).find_map(|tag| Self::from_tag(&tag)).unwrap_or(Self::English)
    }

    pub fn current() -> Self {
        CURRENT.with(|current| current.get_untracked())
    }

    pub fn apply(self) {
        CURRENT.with(|current| current.set(self));
        if let Some(root) = document().document_element() {
            _ = root.set_attribute("lang", self.tag());
        }
    }

    /// For dates and numbers. English follows the browser's region, which decides between 13:00 and 1 PM.
    pub fn locale(self) -> String {
        let regional = browser_tags().find(|tag| self == Self::English && tag.starts_with("en-"));
        // Some systems report a POSIX name such as `en-US@posix`, which `Intl` refuses.
        regional.filter(|tag| tag.len() == "en-GB".len()).unwrap_or_else(|| self.tag().to_owned())
    }

    fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }
}

fn browser_tags() -> impl Iterator<Item = String> {
    window().navigator().languages().into_iter().filter_map(|tag| tag.as_string())
}

#[doc(hidden)]
#[inline(never)]
pub fn choose(english: Arguments, chinese: Arguments) -> String {
    std::fmt::format(if Language::current() == Language::Chinese { chinese } else { english })
}

/// Draws the view again when the language changes. State that must outlive that belongs outside it.
pub fn translated(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    live(move || {
        CURRENT.with(|current| current.track());
        untrack(&view)
    })
}

/// A button that names the other language, in that language.
#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let (other, name) = match Language::current() {
        Language::English => (Language::Chinese, "中文"),
        Language::Chinese => (Language::English, "English"),
    };
    let switch = move |_| {
        Store::preferences().set_text(STORE_KEY, other.tag());
        other.apply();
    };
    view! { <button type="button" class="button quiet" lang=other.tag() on:click=switch>{name}</button> }
}
