//! XML as a tree of bounded size, with names in lower case and a line number for each element.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use glam::UVec2;
use quick_xml::{
    Reader,
    escape::escape,
    events::{BytesStart, Event},
};

use super::limits::at_most;
use crate::files::{Problem, text::quoted};

const MAX_DEPTH: usize = 32;
/// Elements and attributes together.
pub const MAX_NAMES: usize = 500_000;
const MAX_ATTRIBUTES: usize = 40;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub line: usize,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// Empty if it is not there.
    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.attributes
            .insert(attribute.to_owned(), value.to_string());
    }

    pub fn number(&self, attribute: &str) -> Option<u32> {
        self.get(attribute).trim().parse().ok()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn size(&self) -> Result<UVec2> {
        let side = |name| {
            let side = self.number(name);
            side.with_context(|| format!("it has no `{name}`"))
        };
        Ok(UVec2::new(side("width")?, side("height")?))
    }

    pub fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::at(self.line, message)
    }

    pub fn write(&self, out: &mut String) {
        out.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            out.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        // `tiled` loses its place after a reference to a tileset that has an end tag.
        if self.children.is_empty() && self.text.trim().is_empty() {
            return out.push_str("/>");
        }
        out.extend([">", &escape(&self.text)]);
        self.children.iter().for_each(|child| child.write(out));
        out.extend(["</", &self.name, ">"]);
    }
}

/// The root element. `count`, of elements and attributes, carries on from the level's other files.
pub fn parse(text: &str, count: &mut usize) -> Result<Element, Problem> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true).check_end_names(false);
    let mut open = Vec::<Element>::new();
    let (mut line, mut counted_bytes) = (1, 0);
    loop {
        let event = reader.read_event();
        let read_bytes = reader.buffer_position().clamp(counted_bytes, text.len());
        let passed = &text.as_bytes()[counted_bytes..read_bytes];
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        counted_bytes = read_bytes;
        let problem = |message: String| Problem::at(line, message);
        let broken = |error| problem(format!("the XML is broken: {}", shortened(&error)));

        match (event.map_err(broken)?, open.last_mut()) {
            (Event::Start(start), _) => {
                let attributes = start.attributes().take(MAX_ATTRIBUTES + 1).count();
                check_room(count, open.len() + 1, attributes)
                    .map_err(|error| Problem::at(line, error))?;
                open.push(opened(&start, line).map_err(broken)?);
            }
            (Event::End(end), _) => {
                let name = lower_case(end.name().as_ref());
                let closed = open.pop().filter(|element| element.name == name);
                let closed = closed.ok_or_else(|| {
                    let name = quoted(&name);
                    problem(format!("the XML is broken: {name} ends out of turn"))
                })?;
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Ok(closed),
                }
            }
            (Event::Text(text), Some(parent)) => parent.text += &text.unescape().map_err(broken)?,
            (Event::CData(text), Some(parent)) => parent.text += &String::from_utf8_lossy(&text),
            (Event::Eof, _) => {
                return Err(problem("the file is cut short; save it again".to_owned()));
            }
            _ => {}
        }
    }
}

/// The parser's errors repeat what they read, however long that is.
fn shortened(error: &quick_xml::Error) -> String {
    let words = error.to_string().replace(char::is_control, " ");
    words.chars().take(120).collect()
}

fn lower_case(name: &[u8]) -> String {
    String::from_utf8_lossy(name).to_ascii_lowercase()
}

pub fn check_room(count: &mut usize, depth: usize, attributes: usize) -> Result<()> {
    at_most(attributes, MAX_ATTRIBUTES, "attributes in an element")?;
    at_most(depth, MAX_DEPTH, "steps of nesting")?;
    *count += 1 + attributes;
    at_most(*count, MAX_NAMES, "elements and attributes")
}

fn opened(start: &BytesStart, line: usize) -> quick_xml::Result<Element> {
    let mut attributes = BTreeMap::new();
    for attribute in start.attributes() {
        let attribute = attribute?;
        let value = attribute.unescape_value()?.into_owned();
        attributes.insert(lower_case(attribute.key.as_ref()), value);
    }
    Ok(Element {
        name: lower_case(start.name().as_ref()),
        line,
        attributes,
        ..Element::default()
    })
}
