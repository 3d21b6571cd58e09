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

/// It is asked of most keys in a plan, so it takes one pass over a name in lower case.
fn classify(name: &str) -> Option<Sort> {
    let (mut sort, mut previous, mut rest) = (None, &[][..], name.as_bytes());
    loop {
        let length = rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let (word, after) = rest.split_at(length);
        if !word.is_empty() {
            sort = sort_of(previous, word).or(sort);
            previous = word;
        }
        match after {
            [] => return sort.filter(|_| !describes_a_secret(previous)),
            [b'A'..=b'Z', ..] => return classify(&snake_case(name)),
            [_, after @ ..] => rest = after,
        }
    }
}

const OF_KEYS: &[&str] =
    &["private", "api", "access", "client", "account", "master", "shared", "auth"];
const OF_ONE_KEY: &[&str] =
    &["license", "product", "encryption", "signing", "primary", "secondary", "app"];

fn sort_of(previous: &[u8], word: &[u8]) -> Option<Sort> {
    use Sort::{Credential, UserData};

    let follows = |words: &[&str]| words.iter().any(|word| word.as_bytes() == previous);
    let (sort, holds) = match word {
        b"userdata" | b"cloudinit" | b"sysprep" | b"unattend" | b"unattended" => (UserData, true),
        b"data" => (UserData, follows(&["user", "custom", "vendor"])),
        b"config" if previous == b"kube" => (Credential, true),
        b"init" | b"config" => (UserData, previous == b"cloud"),
        b"customization" => (UserData, previous == b"guest"),
        b"script" => (UserData, previous == b"startup"),
        b"pass" | b"pwd" | b"pw" | b"psk" | b"pat" | b"passphrase" | b"passwords" => {
            (Credential, true)
        }
        b"secrets" | b"apikey" | b"cookie" | b"credential" | b"credentials" => (Credential, true),
        b"creds" | b"authorization" | b"privatekey" | b"kubeconfig" | b"sig" => (Credential, true),
        b"keys" => (Credential, follows(OF_KEYS)),
        b"key" => (Credential, follows(OF_KEYS) || follows(OF_ONE_KEY)),
        b"string" | b"strings" => (Credential, previous == b"connection"),
        _ if matches!(word.last_chunk(), Some(b"password")) => (Credential, true),
        _ if matches!(word.last_chunk(), Some(b"passwd" | b"secret")) => (Credential, true),
        _ => (Credential, matches!(word.last_chunk(), Some(b"token"))),
    };
    holds.then_some(sort)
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
