//! What each kind of host is.

pub const IMDS: &str = "http://169.254.169.254";
pub const IMDS_TOKEN_PATH: &str = "/metadata/identity/oauth2/token";
pub const IMDS_VERSION: &str = "2018-02-01";
