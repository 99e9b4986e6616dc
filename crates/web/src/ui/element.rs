//! One type of view for every plain element.
//!
//! `view!` makes a type for each combination of tag, attributes and children, and each type brings its own code to
//! build and update it. So it is kept for the elements that have listeners, properties or styles.

use leptos::attr::{Attribute, NextAttribute};
use leptos::html::custom;
use leptos::prelude::*;

#[must_use]
pub struct Tag {
    name: &'static str,
    attributes: Attributes,
}

pub fn tag(name: &'static str) -> Tag {
    Tag { name, attributes: Attributes(Vec::new()) }
}

impl Tag {
    #[inline(never)]
    pub fn with(mut self, attribute: &'static str, value: &str) -> Self {
        self.attributes.0.push((attribute, value.to_owned()));
        self
    }

    pub fn with_if(self, applies: bool, attribute: &'static str, value: &str) -> Self {
        if applies { self.with(attribute, value) } else { self }
    }

    #[inline(never)]
    pub fn class(self, class: &str) -> Self {
        self.with("class", class)
    }

    pub fn holding(self, children: Vec<AnyView>) -> AnyView {
        self.around(super::all(children))
    }

    #[inline(never)]
    pub fn saying(self, text: String) -> AnyView {
        self.around(text.into_any())
    }

    #[inline(never)]
    pub fn empty(self) -> AnyView {
        self.around(super::nothing())
    }

    #[inline(never)]
    pub fn around(self, child: AnyView) -> AnyView {
        // Leptos updates an element in place only if this equals its `tagName`, which is in capitals.
        let element = custom(self.name.to_ascii_uppercase());
        element.add_any_attr(self.attributes).child(child).into_any()
    }
}

#[derive(Clone)]
struct Attributes(Vec<(&'static str, String)>);

impl Attribute for Attributes {
    const MIN_LENGTH: usize = 0;

    type State = (web_sys::Element, Vec<(&'static str, String)>);
    type AsyncOutput = Self;
    type Cloneable = Self;
    type CloneableOwned = Self;

    fn build(self, element: &web_sys::Element) -> Self::State {
        let mut state = (element.clone(), Vec::new());
        self.rebuild(&mut state);
        state
    }

    fn rebuild(self, (element, before): &mut Self::State) {
        for (name, _) in before.iter().filter(|(old, _)| self.0.iter().all(|(new, _)| new != old)) {
            _ = element.remove_attribute(name);
        }
        for (name, value) in self.0.iter().filter(|attribute| !before.contains(attribute)) {
            _ = element.set_attribute(name, value);
        }
        *before = self.0;
    }

    fn into_cloneable(self) -> Self {
        self
    }

    fn into_cloneable_owned(self) -> Self {
        self
    }

    // The rest is for rendering on a server, which Daybit never does.

    fn hydrate<const FROM_SERVER: bool>(self, element: &web_sys::Element) -> Self::State {
        self.build(element)
    }

    fn html_len(&self) -> usize {
        0
    }

    fn to_html(self, _: &mut String, _: &mut String, _: &mut String, _: &mut String) {}

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }
}

impl NextAttribute for Attributes {
    type Output<Next: Attribute> = (Self, Next);

    fn add_any_attr<Next: Attribute>(self, next: Next) -> (Self, Next) {
        (self, next)
    }
}
