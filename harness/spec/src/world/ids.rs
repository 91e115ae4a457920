//! One spelling for the ids and hosts that people type in many.

use uuid::Uuid;

use super::host_of;

/// A GUID as Azure spells it, whatever its case, braces and blanks. Any other id only loses its blanks.
pub fn canonical_id(typed: &str) -> String {
    let typed = typed.trim();
    let bare = typed.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(typed);
    Uuid::try_parse(bare.trim()).map_or_else(|_| typed.to_owned(), |guid| guid.to_string())
}

/// A URL with its scheme and host in lower case, or a resource id, with each GUID in its path in lower case.
pub fn canonical_address(typed: &str) -> String {
    let typed = typed.trim();
    let origin = typed.find("://").map_or(0, |scheme| scheme + "://".len() + host_of(typed).len());
    let (origin, path) = typed.split_at(origin);
    let parts = path.split('/').map(|part| if part.contains('-') { canonical_id(part) } else { part.to_owned() });
    origin.to_ascii_lowercase() + &parts.collect::<Vec<_>>().join("/")
}
