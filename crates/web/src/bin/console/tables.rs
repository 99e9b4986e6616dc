//! Tables of figures, and the fold that hides a long one.

use leptos::prelude::*;

/// A table that may be larger than its place. A keyboard can scroll it.
pub fn scrolling_table(class: &'static str, name: String, head: Vec<String>, rows: Vec<AnyView>) -> AnyView {
    let head: Vec<_> = head.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect();
    view! {
        <div class="scroller" role="region" aria-label=name tabindex="0">
            <table class=class>
                <thead><tr>{head}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn table_row(title: String, cells: Vec<AnyView>) -> AnyView {
    view! { <tr><th scope="row">{title}</th>{cells}</tr> }.into_any()
}

pub fn cell(content: String) -> AnyView {
    view! { <td>{content}</td> }.into_any()
}

pub fn disclosure(title: String, content: AnyView) -> AnyView {
    view! { <details><summary>{title}</summary>{content}</details> }.into_any()
}
