//! What went over the wire in one case, whichever side the harness played.

use std::time::Duration;

use azconform_emulator::journal;
use azconform_report::{Event, EventDetail, Exchange, Token, millis};
use azconform_spec::world::Breakage;
use encoding_rs::UTF_8;
use http::HeaderMap;
use serde_json::Value;

use crate::{Incoming, Outgoing, Secrets, claims_of};

pub const NO_SUCH_HOST: &str = "no such host in this world";

#[derive(Debug)]
pub struct Traced {
    pub at: Duration,
    pub step: u32,
    pub what: Wire,
}

#[derive(Debug)]
pub enum Wire {
    Other(EventDetail),
    Exchange { request: Box<Outgoing>, reply: Result<Incoming, String>, took: Duration, fault: bool },
}

impl Traced {
    /// Only who was asked, when, and with what status.
    pub fn outline(self) -> Event {
        self.into_event(|request, _, exchange| {
            exchange.url.truncate(request.url.find('?').unwrap_or(request.url.len()))
        })
    }

    /// Everything, unmasked. The credentials that it shows are added to `secrets`.
    pub fn in_full(self, secrets: &mut Secrets) -> Event {
        self.into_event(|request, reply, exchange| {
            let query = request.url.split_once('?').map_or("", |(_, query)| query);
            let mut reader = Reader { secrets, tokens: Vec::new() };
            reader.secrets.add_shapes(&request.url);
            reader.form(query.as_bytes());
            exchange.request_headers = reader.headers(&request.headers);
            exchange.request_body = reader.body(&request.body);
            if let Some(reply) = reply {
                exchange.response_headers = reader.headers(&reply.headers);
                exchange.response_body = reader.body(&reply.body);
            }
            exchange.tokens = reader.tokens;
        })
    }

    fn into_event(self, fill: impl FnOnce(&Outgoing, Option<&Incoming>, &mut Exchange)) -> Event {
        let detail = match self.what {
            Wire::Other(detail) => detail,
            Wire::Exchange { request, reply, took, fault } => {
                let mut exchange = Exchange {
                    method: request.method.to_string(),
                    url: request.url.clone(),
                    status: reply.as_ref().ok().map(|reply| reply.status),
                    error: reply.as_ref().err().cloned(),
                    duration_ms: millis(took),
                    fault,
                    ..Exchange::default()
                };
                fill(&request, reply.as_ref().ok(), &mut exchange);
                EventDetail::Exchange(Box::new(exchange))
            }
        };
        Event { at_ms: millis(self.at), step: Some(self.step).filter(|step| *step > 0), detail }
    }
}

/// Turns the parts of a message into text, and notes the credentials and tokens in them.
struct Reader<'s> {
    secrets: &'s mut Secrets,
    tokens: Vec<Token>,
}

impl Reader<'_> {
    fn field(&mut self, name: &str, value: &str) {
        self.secrets.add_named(name, value);
        self.secrets.add_shapes(value);
        let token = value.rsplit(' ').next().unwrap_or(value);
        if let Some(claims) = claims_of(token) {
            self.secrets.add(token);
            self.secrets.add_json(&claims);
            self.tokens.push(Token { name: name.to_owned(), claims });
        }
    }

    fn form(&mut self, encoded: &[u8]) {
        url::form_urlencoded::parse(encoded).for_each(|(name, value)| self.field(&name, &value));
    }

    fn headers(&mut self, headers: &HeaderMap) -> Vec<(String, String)> {
        let text = headers
            .iter()
            .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned()));
        text.inspect(|(name, value)| self.field(name, value)).collect()
    }

    fn body(&mut self, body: &[u8]) -> String {
        // A byte-order mark, or text after the JSON, takes nothing from what it holds.
        let text = UTF_8.decode(body).0;
        self.secrets.add_shapes(&text);
        match serde_json::Deserializer::from_str(&text).into_iter::<Value>().next() {
            Some(Ok(json)) => {
                self.secrets.add_json(&json);
                let fields = json.as_object().into_iter().flatten();
                fields
                    .filter_map(|(name, value)| Some((name, value.as_str()?)))
                    .for_each(|(name, text)| self.field(name, text));
            }
            // A page or a sentence would read as one long field.
            _ if text.trim().contains([' ', '<', '{']) => {}
            _ => self.form(text.trim().as_bytes()),
        }
        String::from_utf8_lossy(body).into_owned()
    }
}

impl Traced {
    /// An entry of the emulator's journal.
    pub fn from_journal(entry: &journal::Entry, step: u32) -> Self {
        let what = match &entry.event {
            journal::Event::Lookup { name } => Wire::Other(EventDetail::Dns { name: name.clone() }),
            journal::Event::UnknownHost { name } => {
                Wire::Other(EventDetail::Connection { address: name.clone(), what: NO_SUCH_HOST.into() })
            }
            journal::Event::Handshake { name, failure, .. } => {
                Wire::Other(EventDetail::Connection { address: name.clone(), what: failure.clone() })
            }
            journal::Event::Exchange(exchange) => {
                let journal::Exchange { request, reply, route, fault, .. } = &**exchange;
                let silence = match fault.as_ref().and_then(|fault| fault.breakage) {
                    _ if route.is_none() => NO_SUCH_HOST,
                    Some(Breakage::Hang) => "left without an answer",
                    _ => "connection reset",
                };
                let reply = reply.clone().ok_or_else(|| silence.to_owned());
                let (method, headers, body) = (request.method.clone(), request.headers.clone(), request.body.clone());
                Wire::Exchange {
                    request: Box::new(Outgoing { method, url: request.url(), headers, body }),
                    reply: reply.map(|reply| Incoming {
                        status: reply.status.as_u16(),
                        headers: reply.headers,
                        body: reply.body,
                    }),
                    took: fault.as_ref().and_then(|fault| fault.delay).unwrap_or_default().duration(),
                    fault: fault.is_some(),
                }
            }
        };
        Self { at: entry.at, step, what }
    }
}
