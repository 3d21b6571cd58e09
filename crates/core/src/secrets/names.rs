//! Which names say that their value is a secret.

use crate::model::{Path, Step, Value};
use crate::prose::snake_case;

/// Whether a value is secret, judged from the way down to it; least secret first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secrecy {
    Open,
    /// The top of a resource whose type says that its payload is a secret.
    Store,
    /// Under the name of a credential or of user data.
    Named,
    /// Under Terraform's sensitive mark.
    Marked,
}

/// The attributes in which a store of secrets keeps them. Plans before 0.15 carry no marks.
const PAYLOADS: &[&str] =
    &["content", "data", "value", "result", "rendered", "part", "plaintext", "bcrypt"];

/// The keys that say what the `value` beside them is.
pub(crate) const LABELS: [&str; 3] = ["name", "Name", "key"];

impl Secrecy {
    pub(crate) fn of_resource(resource_type: &str) -> Self {
        let stores = ["secret", "sensitive", "password", "cloudinit", "ssm_parameter"];
        if stores.iter().any(|word| resource_type.contains(word)) {
            Self::Store
        } else {
            Self::Open
        }
    }

    pub(crate) fn under(self, key: &str) -> Self {
        match self {
            Self::Marked => Self::Marked,
            Self::Named if key == "username" || key == "kind" || key.ends_with("_type") => {
                Self::Open
            }
            Self::Named => Self::Named,
            Self::Store if key.split('_').any(|word| PAYLOADS.contains(&word)) => Self::Named,
            _ if is_secret_name(key) => Self::Named,
            _ => Self::Open,
        }
    }

    /// Like `under`, and also knows `{ name = "DB_PASSWORD", value = … }`.
    pub(crate) fn in_object(self, object: &Value, key: &str) -> Self {
        let names_a_secret = |label: &&str| object.get(label).as_str().is_some_and(is_secret_name);
        self.labelled(key, || LABELS.iter().any(names_a_secret)).under(key)
    }

    /// What `key` stands under, in an object whose label may name a secret.
    pub(crate) fn labelled(self, key: &str, is_secret: impl FnOnce() -> bool) -> Self {
        if key.eq_ignore_ascii_case("value") && is_secret() { self.max(Self::Named) } else { self }
    }

    /// The secrecy of what stands at `path` in `root`.
    pub(crate) fn at(mut self, root: &Value, path: &Path) -> Self {
        let mut value = root;
        for step in path.steps() {
            self = self.of(value);
            match step {
                Step::Key(key) => (self, value) = (self.in_object(value, key), value.get(key)),
                Step::Index(index) | Step::Shown(index) => value = value.item(*index),
            }
        }
        self.of(value)
    }

    pub(crate) fn of(self, value: &Value) -> Self {
        if matches!(value, Value::Sensitive(_)) { Self::Marked } else { self }
    }

    pub(crate) fn is_secret(self) -> bool {
        matches!(self, Self::Named | Self::Marked)
    }
}

/// Whether the value of an attribute, key or variable of this name is a credential or user data.
pub(crate) fn is_secret_name(name: &str) -> bool {
    classify(name).is_some()
}

pub(crate) fn is_user_data_name(name: &str) -> bool {
    classify(name) == Some(Sort::UserData)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Credential,
    UserData,
}

fn classify(name: &str) -> Option<Sort> {
    // The colons of times and MAC addresses bring many such names here.
    if name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return classify(&snake_case(name));
    }
    let (mut sort, mut previous) = (None, &[][..]);
    for word in
        name.as_bytes().split(|byte| !byte.is_ascii_lowercase()).filter(|word| !word.is_empty())
    {
        sort = sort_of(previous, word).or(sort);
        previous = word;
    }
    sort.filter(|_| !describes_a_secret(previous))
}

fn sort_of(previous: &[u8], word: &[u8]) -> Option<Sort> {
    match (previous, word) {
        (_, b"userdata" | b"cloudinit" | b"sysprep" | b"unattend" | b"unattended")
        | (b"user" | b"custom" | b"vendor", b"data")
        | (b"cloud", b"init" | b"config")
        | (b"guest", b"customization")
        | (b"startup", b"script") => Some(Sort::UserData),
        (
            _,
            b"pass" | b"pwd" | b"pw" | b"psk" | b"pat" | b"passphrase" | b"passwords" | b"secrets"
            | b"apikey" | b"cookie",
        )
        | (
            _,
            b"credential" | b"credentials" | b"creds" | b"authorization" | b"privatekey"
            | b"kubeconfig" | b"sig",
        )
        | (
            b"private" | b"api" | b"access" | b"client" | b"account" | b"master" | b"shared"
            | b"auth",
            b"key" | b"keys",
        )
        | (
            b"license" | b"product" | b"encryption" | b"signing" | b"primary" | b"secondary"
            | b"app",
            b"key",
        )
        | (b"connection", b"string" | b"strings")
        | (b"kube", b"config") => Some(Sort::Credential),
        _ => (matches!(word.last_chunk(), Some(b"password"))
            || matches!(word.last_chunk(), Some(b"passwd" | b"secret"))
            || matches!(word.last_chunk(), Some(b"token")))
        .then_some(Sort::Credential),
    }
}

/// A last word that makes the name one for a fact about a secret, as in `secret_arn`.
fn describes_a_secret(word: &[u8]) -> bool {
    matches!(
        word,
        b"id"
            | b"ids"
            | b"uuid"
            | b"arn"
            | b"arns"
            | b"name"
            | b"names"
            | b"type"
            | b"version"
            | b"length"
            | b"ttl"
            | b"enabled"
    ) || matches!(
        word,
        b"days"
            | b"seconds"
            | b"validity"
            | b"age"
            | b"policy"
            | b"mode"
            | b"count"
            | b"path"
            | b"ref"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_and_user_data_are_known_in_any_spelling() {
        for name in [
            "cipassword",
            "DB_PASSWORD",
            "clientSecret",
            "X-Api-Key",
            "Authorization",
            "user_data_base64",
        ] {
            assert!(is_secret_name(name), "{name}");
        }
    }

    #[test]
    fn facts_about_secrets_are_not_secret() {
        for name in [
            "secret_arn",
            "cloud_init_cdrom_uuid",
            "http_tokens",
            "key_name",
            "enable_cpu_passthrough",
        ] {
            assert!(!is_secret_name(name), "{name}");
        }
    }
}
