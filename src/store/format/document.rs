//! A saved JSON object, read one field at a time so that damage to one does not cost the others.
//! A derived `Deserialize` would reject the whole file.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

/// The format that the game writes. It must read every earlier one: see docs/saving.md.
const NEWEST_VERSION: u64 = 4;
/// Some editors add this to a file.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Default)]
pub struct JsonDocument {
    /// In the order of the file, which `serde_json::Map` would not keep.
    fields: Vec<(String, Value)>,
    pub is_damaged: bool,
}

impl JsonDocument {
    /// Keeps the fields that come before any syntax error.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut document = Self::default();
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let mut json = serde_json::Deserializer::from_slice(bytes);
        let is_valid_json = json
            .deserialize_map(&mut document)
            .and_then(|()| json.end())
            .is_ok();
        document.is_damaged = !is_valid_json || document.version().is_none();
        document
    }

    /// An object inside another document, which has no version of its own.
    pub fn nested(value: &Value) -> Option<Self> {
        Some(Self {
            fields: value.as_object()?.clone().into_iter().collect(),
            is_damaged: false,
        })
    }

    /// Whether a newer version of the program wrote it. Such a file must not be overwritten.
    pub fn is_newer(&self) -> bool {
        self.version()
            .is_some_and(|version| version > NEWEST_VERSION)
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

    /// For a field that may be missing without that counting as damage.
    pub fn get_optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        self.has(key).then(|| self.get(key, read))?
    }

    /// A field that is missing, or that `read` rejects, marks the document as damaged.
    pub fn get<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let value = self.field(key).and_then(read);
        self.is_damaged |= value.is_none();
        value
    }

    pub fn new(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        let fields = [("version", NEWEST_VERSION.into())]
            .into_iter()
            .chain(fields);
        Self {
            fields: fields.map(|(key, value)| (key.to_owned(), value)).collect(),
            is_damaged: false,
        }
    }

    /// One field to a line, for people to read.
    pub fn to_pretty_json(&self) -> String {
        format!("{{\n  {}\n}}\n", self.joined(": ", ",\n  "))
    }

    pub fn to_json_line(&self) -> String {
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

impl<'de> Visitor<'de> for &mut JsonDocument {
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
