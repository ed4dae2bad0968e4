//! A saved JSON object with its version, and the salvage of one that is damaged.

use std::fmt;

use serde::{
    Serialize,
    de::{DeserializeOwned, Deserializer, MapAccess, Visitor},
};
use serde_json::{Map, Value};

/// The only format that the game writes.
const NEWEST_VERSION: u64 = 4;

pub type Fields = Map<String, Value>;

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

impl<T> Versioned<T> {
    fn newest(content: T) -> Self {
        Self {
            version: NEWEST_VERSION,
            content,
        }
    }
}

pub fn to_json_file(content: impl Serialize) -> String {
    serde_json::to_string_pretty(&Versioned::newest(content)).expect("every key is a string") + "\n"
}

pub fn to_json_line(content: impl Serialize) -> String {
    serde_json::to_string(&Versioned::newest(content)).expect("every key is a string") + "\n"
}

#[derive(Default)]
pub struct Document {
    pub(super) fields: Fields,
    pub is_damaged: bool,
}

impl Document {
    /// Keeps the fields that come before any syntax error.
    pub fn parse(bytes: &[u8]) -> Self {
        let (text, has_invalid_bytes) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
        let mut document = Self::default();
        let mut json = serde_json::Deserializer::from_str(&text);
        let parsed = json
            .deserialize_map(&mut document)
            .and_then(|()| json.end());
        document.is_damaged = has_invalid_bytes || parsed.is_err() || document.version().is_none();
        document
    }

    /// Whether a newer version of the program wrote it. Such a file must not be overwritten.
    pub fn is_newer(&self) -> bool {
        self.version() > Some(NEWEST_VERSION)
    }

    pub(super) fn version(&self) -> Option<u64> {
        self.fields
            .get("version")?
            .as_u64()
            .filter(|&version| version > 0)
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.fields).ok()
    }

    /// Reads a `T`. Where the document is damaged, it starts from `fallback` and takes over every field that
    /// leaves that valid, and of a list or a map every such entry.
    pub(super) fn salvage<T: Serialize + DeserializeOwned>(&mut self, fallback: T) -> T {
        if let Some(whole) = self.read() {
            return whole;
        }
        self.is_damaged = true;
        let Ok(Value::Object(defaults)) = serde_json::to_value(&fallback) else {
            return fallback;
        };
        let mut salvaged = defaults.clone();
        for (key, value) in &self.fields {
            let is_valid = |value: &Value| {
                let mut fields = defaults.clone();
                fields.insert(key.clone(), value.clone());
                T::deserialize(fields).is_ok()
            };
            let attempts = [value.clone(), valid_entries(value, is_valid)];
            salvaged.extend(
                attempts
                    .into_iter()
                    .find(is_valid)
                    .map(|value| (key.clone(), value)),
            );
        }
        T::deserialize(salvaged).unwrap_or(fallback)
    }
}

/// A list or a map without the entries that would not be valid as its only one.
fn valid_entries(value: &Value, is_valid: impl Fn(&Value) -> bool) -> Value {
    let mut value = value.clone();
    match &mut value {
        Value::Array(list) => list.retain(|entry| is_valid(&Value::from_iter([entry.clone()]))),
        Value::Object(map) => {
            map.retain(|key, entry| is_valid(&Value::from_iter([(key, entry.clone())])))
        }
        _ => {}
    }
    value
}

/// A derived `Deserialize` would lose the whole of a file that is cut short.
impl<'de> Visitor<'de> for &mut Document {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.fields.insert(key, value);
        }
        Ok(())
    }
}
