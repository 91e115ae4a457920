//! Fills in a request's templates. Every value is encoded for its place, so none can change the request's shape.

use azconform_spec::scenario::endpoint::{Fields, Method, Request};
use azconform_spec::template::Template;
use azconform_spec::{Located, Problem};
use azconform_wire::{Outgoing, SendOptions};
use bytes::Bytes;
use http::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderMap, HeaderName, HeaderValue};
use minijinja::Value;
use url::form_urlencoded::Serializer;

type Built<T> = Result<T, Located<Problem>>;

pub(super) fn build(request: &Request, names: &Value) -> Built<(Outgoing, SendOptions)> {
    let mut url = render(&request.url, names)?;
    if !request.query.is_empty() {
        url.push(if url.contains('?') { '&' } else { '?' });
        url.push_str(&encode(&request.query, names)?);
    }
    let mut headers = HeaderMap::new();
    for (name, template) in &request.headers {
        let name = HeaderName::try_from(name).map_err(|_| illegal(template))?;
        headers.append(name, render(template, names)?.try_into().map_err(|_| illegal(template))?);
    }
    if let Some(token) = &request.bearer {
        headers
            .append(AUTHORIZATION, format!("Bearer {}", render(token, names)?).try_into().map_err(|_| illegal(token))?);
    }
    let (content_type, body) = if let Some(form) = &request.form {
        (Some("application/x-www-form-urlencoded"), encode(form, names)?)
    } else if let Some(json) = &request.json {
        (Some("application/json"), json.render(names).map_err(|value| Located { value, at: json.at })?.to_string())
    } else {
        (None, request.body.as_ref().map(|body| render(body, names)).transpose()?.unwrap_or_default())
    };
    if let Some(content_type) = content_type {
        headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static(content_type));
    }
    // Microsoft's servers answer 411 to a write that does not state its length.
    if body.is_empty() && matches!(request.method(), Method::Post | Method::Put | Method::Patch) {
        headers.insert(CONTENT_LENGTH, 0.into());
    }
    let method = <&str>::from(request.method()).parse().expect("every variant is a method");
    let options = SendOptions {
        timeout: request.timeout.map_or(SendOptions::default().timeout, |timeout| timeout.duration()),
        pin: request.pin.as_ref().map(|pin| render(pin, names)).transpose()?,
    };
    Ok((Outgoing { method, url, headers, body: Bytes::from(body) }, options))
}

fn render(template: &Located<Template>, names: &Value) -> Built<String> {
    template.render(names).map(Into::into).map_err(|value| Located { value, at: template.at })
}

fn encode(fields: &Fields, names: &Value) -> Built<String> {
    let mut encoded = Serializer::new(String::new());
    for (name, template) in fields {
        encoded.append_pair(name, &render(template, names)?);
    }
    Ok(encoded.finish())
}

fn illegal(template: &Located<Template>) -> Located<Problem> {
    Located {
        value: Problem::new("HTTP cannot carry this header", "remove line breaks and control characters"),
        at: template.at,
    }
}
