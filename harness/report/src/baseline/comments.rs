//! Carries the comments of a YAML file over to its rewritten form.

use std::collections::{BTreeMap, BTreeSet};

use granit_parser::{Event, Parser, Placement};

/// The keys that lead to a key, or to a value in a list.
type Path = Vec<String>;

struct Comment {
    text: String,
    /// How many keys and list values come before it.
    position: usize,
    is_trailing: bool,
}

#[derive(Default)]
struct Outline {
    /// Each key and list value, with its line, counted from 0.
    nodes: Vec<(Path, usize)>,
    comments: Vec<Comment>,
    /// The lines of values that take several. A comment at the end of one would become part of the value.
    long_values: BTreeSet<usize>,
}

enum Within {
    List,
    /// With the key whose value is being read.
    Map(Option<String>),
}

fn outline(yaml: &str) -> Outline {
    let (mut outline, mut within) = (Outline::default(), Vec::new());
    for (event, span) in Parser::new_from_str(yaml).map_while(Result::ok) {
        let (line, last_line) = (span.start.line().saturating_sub(1), span.end.line().saturating_sub(1));
        match event {
            Event::Comment { value, placement, .. } => {
                let (position, is_trailing) = (outline.nodes.len(), placement == Placement::Right);
                outline.comments.push(Comment { text: value.trim_end().to_owned(), position, is_trailing });
                continue;
            }
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                within.push(if matches!(event, Event::MappingStart { .. }) { Within::Map(None) } else { Within::List });
                continue;
            }
            Event::Scalar { value, .. } if !matches!(within.last(), Some(Within::Map(Some(_)))) => {
                let keys =
                    within.iter().filter_map(|level| if let Within::Map(key) = level { key.clone() } else { None });
                outline.nodes.push((keys.chain([value.to_string()]).collect(), line));
                if let Some(Within::Map(key)) = within.last_mut() {
                    *key = Some(value.into_owned());
                }
                continue;
            }
            Event::Scalar { .. } => {
                let key_line = outline.nodes.last().map_or(line, |(_, line)| *line);
                outline.long_values.extend((key_line..=last_line).filter(|_| last_line > key_line));
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => drop(within.pop()),
            Event::Alias { .. } => {}
            _ => continue,
        }
        if let Some(Within::Map(key)) = within.last_mut() {
            *key = None;
        }
    }
    outline
}

/// `new` has no comments. Each of `old`'s stays with its key or list value, or else with the entry that held that.
/// The comments of a removed entry go to the end of the file, and name it.
pub(super) fn carry_over(old: &str, new: &str) -> String {
    const ENTRY_DEPTH: usize = 3;
    let (before, after) = (outline(old), outline(new));
    let lines: BTreeMap<_, _> = after.nodes.iter().map(|(path, line)| (&path[..], *line)).collect();
    let (mut above, mut beside, mut at_end) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new(), String::new());
    for Comment { text, position, is_trailing } in &before.comments {
        let Some(index) = position.checked_sub(1) else {
            above.entry(0).or_default().push(text);
            continue;
        };
        let Some((path, _)) = before.nodes.get(if *is_trailing { index } else { *position }) else {
            at_end += &format!("#{text}\n");
            continue;
        };
        let entry = &path[..path.len().min(ENTRY_DEPTH)];
        match (entry.len()..=path.len()).rev().find_map(|depth| lines.get(&path[..depth])) {
            Some(&line) if *is_trailing && !after.long_values.contains(&line) && !beside.contains_key(&line) => {
                beside.insert(line, text);
            }
            Some(&line) => above.entry(line).or_default().push(text),
            None => at_end += &format!("# On {}, now removed:{text}\n", crate::text::line(&entry[1..].join(" "))),
        }
    }
    let mut yaml = String::new();
    for (number, line) in new.lines().enumerate() {
        let indent = &line[..line.len() - line.trim_start().len()];
        yaml.extend(above.get(&number).into_iter().flatten().map(|text| format!("{indent}#{text}\n")));
        yaml += &format!("{line}{}\n", beside.get(&number).map(|text| format!(" #{text}")).unwrap_or_default());
    }
    yaml + &at_end
}
