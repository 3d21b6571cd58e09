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
        self.under(key).or_labelled(object, key)
    }

    pub(super) fn or_labelled(self, object: &Value, key: &str) -> Self {
        let labelled = |label| object.get(label).as_str().is_some_and(is_secret_name);
        match self {
            Self::Open
                if key.eq_ignore_ascii_case("value")
                    && ["name", "Name", "key"].into_iter().any(labelled) =>
            {
                Self::Named
            }
            secrecy => secrecy,
        }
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
    let (mut sort, mut previous) = (None, "");
    for word in
        name.as_bytes().split(|byte| !byte.is_ascii_lowercase()).filter(|word| !word.is_empty())
    {
        let word = str::from_utf8(word).unwrap_or_default();
        sort = sort_of(previous, word).or(sort);
        previous = word;
    }
    sort.filter(|_| !describes_a_secret(previous))
}

fn sort_of(previous: &str, word: &str) -> Option<Sort> {
    match (previous, word) {
        (_, "userdata" | "cloudinit" | "sysprep" | "unattend" | "unattended")
        | ("user" | "custom" | "vendor", "data")
        | ("cloud", "init" | "config")
        | ("guest", "customization")
        | ("startup", "script") => Some(Sort::UserData),
        (
            _,
            "pass" | "pwd" | "pw" | "psk" | "pat" | "passphrase" | "passwords" | "secrets"
            | "apikey" | "cookie",
        )
        | (
            _,
            "credential" | "credentials" | "creds" | "authorization" | "privatekey" | "kubeconfig"
            | "sig",
        )
        | (
            "private" | "api" | "access" | "client" | "account" | "master" | "shared" | "auth",
            "key" | "keys",
        )
        | (
            "license" | "product" | "encryption" | "signing" | "primary" | "secondary" | "app",
            "key",
        )
        | ("connection", "string" | "strings")
        | ("kube", "config") => Some(Sort::Credential),
        _ => ["password", "passwd", "secret", "token"]
            .iter()
            .any(|end| word.ends_with(end))
            .then_some(Sort::Credential),
    }
}

/// A last word that makes the name one for a fact about a secret, as in `secret_arn`.
fn describes_a_secret(word: &str) -> bool {
    matches!(
        word,
        "id" | "ids"
            | "uuid"
            | "arn"
            | "arns"
            | "name"
            | "names"
            | "type"
            | "version"
            | "length"
            | "ttl"
            | "enabled"
    ) || matches!(
        word,
        "days" | "seconds" | "validity" | "age" | "policy" | "mode" | "count" | "path" | "ref"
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
