//! Masks the texts of a result, and then cuts them to size.

use azconform_report::{self as report, CaseResult, EventDetail, Finding, Observation};
use azconform_spec::{Position, Source};
use serde_json::Value;

use crate::secrets::Secrets;

const LONGEST_VALUE: usize = 600;
const LONGEST_BODY: usize = 4 << 10;
const LONGEST_OUTPUT: usize = 16 << 10;

/// The line of a scenario that a finding shows.
pub(crate) fn quote(source: &Source, at: Position) -> report::Location {
    let text = source.line(at).chars().take(LONGEST_BODY).collect();
    report::Location { file: source.name.clone(), line: at.line, column: at.column, text }
}

pub(crate) fn scrub(result: &mut CaseResult, secrets: Secrets) {
    let masker = secrets.shared_masker();
    // Masking comes first, so that no cut leaves a piece of a secret too short to know.
    let clean = |text: &mut String, longest: usize| {
        masker.mask(text);
        if text.len() > longest {
            let (head, tail) =
                (text.floor_char_boundary(longest / 2), text.ceil_char_boundary(text.len() - longest / 2));
            text.replace_range(head..tail, &format!(" [{} bytes left out] ", tail - head));
        }
    };
    clean(&mut result.output, LONGEST_OUTPUT);
    result.reason.iter_mut().for_each(|reason| clean(reason, LONGEST_BODY));
    for Observation { request, actual, .. } in &mut result.observations {
        clean(request, LONGEST_VALUE);
        clean(actual, LONGEST_BODY);
    }
    for report::Remedy { cause, remedy } in &mut result.remedies {
        [cause, remedy].into_iter().for_each(|text| clean(text, LONGEST_BODY));
    }
    for Finding { expected, actual, location, .. } in &mut result.findings {
        let line = location.as_mut().map(|location| &mut location.text);
        [expected, actual].into_iter().chain(line).for_each(|text| clean(text, LONGEST_VALUE));
    }
    for event in &mut result.trace {
        match &mut event.detail {
            EventDetail::Dns { name } => clean(name, LONGEST_VALUE),
            EventDetail::Connection { address, what } => {
                [address, what].into_iter().for_each(|text| clean(text, LONGEST_VALUE))
            }
            EventDetail::Exchange(exchange) => {
                let headers = exchange.request_headers.iter_mut().chain(&mut exchange.response_headers);
                let values = headers.map(|(_, value)| value).chain([&mut exchange.url]).chain(&mut exchange.error);
                values.for_each(|text| clean(text, LONGEST_VALUE));
                [&mut exchange.request_body, &mut exchange.response_body]
                    .into_iter()
                    .for_each(|body| clean(body, LONGEST_BODY));
                exchange
                    .tokens
                    .iter_mut()
                    .for_each(|token| each_text(&mut token.claims, &|text| clean(text, LONGEST_VALUE)));
            }
        }
    }
}

fn each_text(json: &mut Value, change: &impl Fn(&mut String)) {
    match json {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, change)),
        _ => {}
    }
}
