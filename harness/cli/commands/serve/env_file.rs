//! The `KEY=VALUE` lines that point a client at the emulator.

use azconform_runner::subject::quoted;

/// Values are bare wherever a shell allows it, because `docker run --env-file` keeps quotes.
pub fn lines(variables: &[(String, String)]) -> String {
    let is_special = |c: char| c.is_whitespace() || "\"'`$\\&|;<>()#".contains(c);
    let line = |(name, value): &(String, String)| {
        let is_bare = !value.contains(is_special) && !value.starts_with('~') && !value.contains(":~");
        format!("{name}={}\n", if is_bare { value.clone() } else { quoted(value) })
    };
    variables.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("https://127.0.0.1:1/a?b=c", "A=https://127.0.0.1:1/a?b=c\n")]
    #[case("emu8Q~x", "A=emu8Q~x\n")]
    #[case("/my files/$(id)", "A='/my files/$(id)'\n")]
    fn a_value_is_quoted_only_if_a_shell_needs_it(#[case] value: &str, #[case] line: &str) {
        assert_eq!(lines(&[("A".into(), value.into())]), line);
    }
}
