//! The things under test, and one case on one of them.

use std::sync::Arc;

use azconform_report::CaseResult;
use azconform_spec::library::{Entry, Requirements};
use azconform_spec::scenario::Flow;

use crate::client::SealedClient;
use crate::client::live::LiveClient;
use crate::endpoint;
use crate::record::{Judging, Record, Unjudged};
use crate::target::Target;

pub enum UnderTest {
    Target(Box<dyn Target>),
    Client(Box<SealedClient>),
    LiveClient(Box<LiveClient>),
    /// With why it could not be installed.
    MissingClient(String),
}

pub struct Subject {
    pub under_test: UnderTest,
    pub description: azconform_report::Subject,
    /// The arguments of `run` that select it, quoted for a shell.
    pub arguments: String,
}

impl Subject {
    pub fn target(&self) -> Option<&dyn Target> {
        if let UnderTest::Target(target) = &self.under_test { Some(&**target) } else { None }
    }

    /// Its share of the selected cases. If none is meant for its host, it gets them all, and each says why it skips.
    pub fn own<'e>(&self, entries: &[&'e Entry]) -> Vec<&'e Entry> {
        let of_its_kind =
            entries.iter().copied().filter(|entry| self.target().is_some() != entry.scenario.is_for_clients());
        let host = if let UnderTest::LiveClient(client) = &self.under_test {
            Some(&client.target as _)
        } else {
            self.target()
        };
        let (meant, others): (Vec<_>, _) =
            of_its_kind.partition(|entry| host.is_none_or(|host| host.is_meant_for(entry)));
        if meant.is_empty() { others } else { meant }
    }
}

#[derive(Clone)]
pub struct Case {
    pub entry: Entry,
    pub subject: Arc<Subject>,
}

impl Case {
    pub async fn run(&self, requirements: &Requirements, judging: Judging) -> CaseResult {
        self.labelled(match (&self.subject.under_test, &self.entry.scenario.flow) {
            (UnderTest::Target(target), Flow::Endpoint(scenario)) => {
                endpoint::run(&self.entry, scenario, requirements, &**target).await.conclude(judging)
            }
            // Boxed, or every endpoint case would carry the room that these need.
            (UnderTest::Client(client), Flow::Client(scenario)) => {
                let ended = Box::pin(client.run(&self.entry, scenario, requirements, judging)).await;
                ended.unwrap_or_else(|why| Record::unjudged(why).conclude(judging))
            }
            (UnderTest::LiveClient(client), Flow::Client(scenario)) => {
                Box::pin(client.run(&self.entry, scenario, requirements)).await.conclude(judging)
            }
            (UnderTest::MissingClient(why), _) => return self.not_run(why),
            _ => unreachable!("a subject takes only its own kind of scenario"),
        })
    }

    pub fn not_run(&self, reason: &str) -> CaseResult {
        self.labelled(Record::unjudged(Unjudged::error(reason)).conclude(Judging::default()))
    }

    fn labelled(&self, result: CaseResult) -> CaseResult {
        let Entry { id, platform, scenario, .. } = &self.entry;
        CaseResult {
            id: id.clone(),
            subject: self.subject.description.label.clone(),
            platform: platform.to_string(),
            title: scenario.title().value.clone(),
            file: scenario.source.name.clone(),
            rerun: format!("azconform run {}{}", quoted(&globset::escape(id)), self.subject.arguments),
            ..result
        }
    }
}

/// One word of a shell command.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
}
