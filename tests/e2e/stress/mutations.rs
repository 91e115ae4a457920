//! No request panics the emulator. Each endpoint case is run, and its requests are then sent again with seeded damage,
//! to an emulator that holds the case's tokens and resources. `AZCONFORM_MUTATIONS` sets how many times.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use azconform_emulator::keys::{Keyring, Role};
use azconform_runner::{endpoint, variables};
use azconform_spec::Platform;
use azconform_spec::library::{Library, read_folder};
use azconform_spec::scenario::Flow;
use azconform_spec::world::WorldChange;
use azconform_targets::{Emulated, Target};
use azconform_wire::{Outgoing, SendOptions};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use libtest_mimic::Trial;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::{REPOSITORY, test};

const SEPARATORS: [char; 14] = ['/', '?', '&', '=', ',', ';', ':', ' ', '{', '}', '[', ']', '<', '>'];
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
/// Split at spaces, so that the first is empty.
const ODD_WORDS: &str = " % %00 %0d%0a %ff %C3%A9 é 😀😀 - -1 0 1e999 9223372036854775807 -9223372036854775808 \
                         99999999999999999999 9999-99-99 . a.b.c / & = \" \"\" \"é\\n\" null true [] [[]] {} https://";

static KEYS: LazyLock<Arc<Keyring>> =
    LazyLock::new(|| Arc::new(Keyring::cached_in(Path::new(env!("CARGO_TARGET_TMPDIR")).join("keys"))));

thread_local!(static PANICS: RefCell<Vec<String>> = RefCell::default());

pub fn tests() -> Vec<Trial> {
    vec![test("stress::mutations::no_request_panics_the_emulator", &[], no_panic)]
}

fn no_panic() {
    // tokio swallows the panic of a connection's task. With this runtime, every task runs on this thread.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANICS.with_borrow_mut(|panics| panics.push(panic.to_string()));
        usual(panic);
    }));
    runtime.block_on(runtime.spawn(async { panic!("this panic shows that one would be noticed") })).unwrap_err();
    assert!(!PANICS.take().is_empty());
    runtime.block_on(send_mutations());
}

async fn send_mutations() {
    let times = std::env::var("AZCONFORM_MUTATIONS").map_or(4, |times| times.parse().unwrap());
    let sources = read_folder(&Path::new(REPOSITORY).join("scenarios")).unwrap();
    let library = Library::load(sources, variables).unwrap();
    let emulator = Emulated::new(KEYS.clone());
    let (mut seeded, mut answers) = (TestRunner::deterministic(), Vec::new());
    for case in &library.cases {
        let Flow::Endpoint(scenario) = &case.scenario.flow else { continue };
        let fixture = emulator.fixture(case).await.unwrap();
        let record = endpoint::attempt(case, scenario, &library.requirements, fixture.clone()).await;
        fixture.change(&WorldChange { faults: Some(Vec::new()), ..Default::default() }).unwrap();
        let thumbprint = fixture.variables().into_iter().find(|(name, _)| name == "IDENTITY_SERVER_THUMBPRINT");
        let mut steps = HashSet::new();
        for traced in record.trace.iter().filter(|traced| steps.insert(traced.step)) {
            let Some(sent) = traced.exchange().map(|exchange| &exchange.request) else { continue };
            let (headers, body) = (sent.headers.clone(), sent.body.clone());
            let request = &Outgoing { method: sent.method.clone(), url: sent.url(), headers, body };
            let pin = thumbprint.clone().filter(|_| request.url.contains(":2377/")).map(|(_, pin)| pin);
            let options = SendOptions { pin, ..SendOptions::default() };
            for _ in 0..times {
                let request = damaged(request, any::<[Index; 5]>().new_tree(&mut seeded).unwrap().current());
                let reply = fixture.send(&request, &options).await;
                let panics = PANICS.take();
                assert!(panics.is_empty(), "{panics:?} after {}, from {request:#?}", case.id);
                answers.push((case.platform, reply.map_or(0, |reply| reply.status / 100)));
            }
        }
    }
    let accepted = answers.iter().filter(|(_, class)| *class == 2).count();
    println!("{} damaged requests, of which {accepted} were accepted", answers.len());
    assert!(accepted * 50 > answers.len(), "the damage is too coarse to get past the first checks");
    for &platform in Platform::ALL {
        assert!(answers.contains(&(platform, 4)), "the damage misses {platform}");
    }
}

fn damaged(request: &Outgoing, [part, header, place, word, claim]: [Index; 5]) -> Outgoing {
    let mut request = request.clone();
    match part.index(10) {
        0 => request.method = word.get(&METHODS).parse().unwrap(),
        1..=5 if !request.body.is_empty() => {
            request.body = damage(&String::from_utf8_lossy(&request.body), [place, word, claim]).into();
            request.headers.remove("content-length");
        }
        4..=7 if !request.headers.is_empty() => {
            let chosen = header.index(request.headers.len());
            let (name, value) = request.headers.iter_mut().nth(chosen).unwrap();
            if name != "content-length" {
                *value = damage(&String::from_utf8_lossy(value.as_bytes()), [place, word, claim])
                    .into_bytes()
                    .try_into()
                    .unwrap();
            }
        }
        _ => {
            let path = request.url.match_indices('/').nth(2).map_or(request.url.len(), |(at, _)| at + 1);
            let rest = request.url.split_off(path);
            request.url += &damage(&rest, [place, word, claim]);
        }
    }
    request
}

/// Replaces, halves or stretches one word of the text. In a JWT, it mostly replaces one claim.
fn damage(text: &str, [place, with, claim]: [Index; 3]) -> String {
    let words: Vec<_> = text.split(SEPARATORS).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return "%".into();
    }
    let jwt = words.iter().find(|word| word.starts_with("eyJ") && place.index(4) > 0);
    let word = *jwt.unwrap_or(place.get(&words));
    let mut choices: Vec<_> = ODD_WORDS.split(' ').map(str::to_owned).collect();
    choices.extend([word[..word.floor_char_boundary(word.len() / 2)].into(), word.repeat(9), format!("{word}é")]);
    let chosen = with.get(&choices);
    let chosen = jwt.and_then(|jwt| with_odd_claim(jwt, claim, chosen)).unwrap_or_else(|| chosen.clone());
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    format!("{}{chosen}{}", &text[..start], &text[start + word.len()..])
}

/// It is signed again, or it would never reach the checks behind its signature.
fn with_odd_claim(jwt: &str, claim: Index, odd: &str) -> Option<String> {
    let decode = |part| serde_json::from_slice::<Value>(&BASE64_URL_SAFE_NO_PAD.decode(part).ok()?).ok();
    let mut parts = jwt.split('.').map(decode);
    let (mut header, mut claims) = (parts.next()??, parts.next()??);
    let role = [Role::Entra, Role::Issuer].into_iter().find(|&role| KEYS.rsa(role).sign(&header, &claims) == jwt);
    let mut fields: Vec<_> = header.as_object_mut()?.values_mut().chain(claims.as_object_mut()?.values_mut()).collect();
    **claim.get_mut(&mut fields) = odd.parse().unwrap_or_else(|_| odd.into());
    Some(KEYS.rsa(role.unwrap_or(Role::App)).sign(&header, &claims))
}
