//! A saved JSON object, read one field at a time so that damage to one does not cost the others.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

/// The format that this version writes. It must read every earlier one: see docs/saving.md.
const VERSION: u64 = 2;

/// The fields in the order of the file. There are too few for a map to pay.
#[derive(Default)]
pub struct Document {
    fields: Vec<(String, Value)>,
    pub is_damaged: bool,
}

impl Document {
    /// Keeps the fields that come before any syntax error.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut document = Self::default();
        // Some editors add a byte order mark.
        let mut json = serde_json::Deserializer::from_slice(
            bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes),
        );
        let is_whole = json
            .deserialize_map(&mut document)
            .and_then(|()| json.end())
            .is_ok();
        document.is_damaged = !is_whole || document.version().is_none();
        document
    }

    /// An object inside another document, which has no version of its own.
    pub fn nested(value: &Value) -> Option<Self> {
        Some(Self {
            fields: value.as_object()?.clone().into_iter().collect(),
            is_damaged: false,
        })
    }

    pub fn is_newer(&self) -> bool {
        self.version().is_some_and(|version| version > VERSION)
    }

    pub fn version(&self) -> Option<u64> {
        self.field("version")?
            .as_u64()
            .filter(|&version| version > 0)
    }

    pub fn has(&self, key: &str) -> bool {
        self.field(key).is_some()
    }

    fn field(&self, key: &str) -> Option<&Value> {
        self.fields
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// A field that is missing, or that `read` refuses, marks the document as damaged.
    pub fn get<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let value = self.field(key).and_then(read);
        self.is_damaged |= value.is_none();
        value
    }

    /// A document of this version with `fields`.
    pub fn of(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        let fields = [("version", VERSION.into())].into_iter().chain(fields);
        Self {
            fields: fields.map(|(key, value)| (key.to_owned(), value)).collect(),
            is_damaged: false,
        }
    }

    /// One field to a line, for people to read.
    pub fn to_file(&self) -> String {
        format!("{{\n  {}\n}}\n", self.joined(": ", ",\n  "))
    }

    pub fn to_line(&self) -> String {
        format!("{{{}}}\n", self.joined(":", ","))
    }

    fn joined(&self, colon: &str, comma: &str) -> String {
        let fields: Vec<String> = self
            .fields
            .iter()
            .map(|(key, value)| format!("{}{colon}{value}", Value::from(key.as_str())))
            .collect();
        fields.join(comma)
    }
}

impl<'de> Visitor<'de> for &mut Document {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_entry()? {
            self.fields.push(field);
        }
        Ok(())
    }
}
