//! Signs in as a tool would, and changes nothing.

use std::time::{Duration, Instant};

use azconform_runner::Record;
use azconform_spec::Host;
use azconform_spec::world::Cloud;
use azconform_targets::machine::{Machine, Variables};
use azconform_wire::network::{Network, Role};
use azconform_wire::requests::Proof;
use azconform_wire::{Incoming, Outgoing, SendOptions, Traced, claims_of, requests};
use serde_json::Value;

use super::certificate;
use super::settings::{Credential, Setup};

const BAD_SECRET: &str = "AADSTS7000215";
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Attempts<'v> {
    pub record: Record,
    variables: &'v Variables,
    network: Network,
    started: Instant,
    /// How long a refused secret is retried, to tell a fresh one from a wrong one.
    patience: Duration,
}

impl<'v> Attempts<'v> {
    pub fn new(variables: &'v Variables, patience: Duration) -> Self {
        let mut record = Record::default();
        variables.iter().for_each(|(name, value)| record.secrets.add_named(name, value));
        Self { record, variables, network: Network::default(), started: Instant::now(), patience }
    }

    /// What was achieved, or why not.
    pub async fn sign_in(&mut self, setup: &Setup) -> Result<String, String> {
        // What is no GUID may be the secret, in the wrong variable.
        let client = setup.client.iter().filter(|id| uuid::Uuid::try_parse(id).is_err());
        client.for_each(|id| self.record.secrets.add(id));
        let mut cloud = setup.cloud.clone();
        if let Some(host) = &setup.metadata_host {
            (cloud.login, cloud.arm) = self.read_metadata(host).await?;
        }
        let reply = match &setup.credential {
            Credential::AbsentImds => return Err("it would ask IMDS, which this host does not have".into()),
            Credential::Host(host) => self.ask_host(*host, setup, &cloud).await?,
            Credential::Imds { url, version } => {
                let query = [("api-version", &**version), ("resource", &cloud.arm)];
                let query: Vec<_> =
                    query.into_iter().chain(setup.client.as_deref().map(|id| ("client_id", id))).collect();
                self.send(&requests::get(url, &query, &[("metadata", "true")])?, Role::Identity, None).await?
            }
            _ => self.ask_entra(setup, &cloud).await?,
        };
        let token =
            reply.field("access_token").ok_or_else(|| format!("no token came, and the status was {}", reply.status))?;
        let claims = claims_of(&token).unwrap_or_default();
        let [client, tenant] = ["appid", "tid"].map(|name| claims[name].as_str().unwrap_or("?"));
        let signed_in = format!("signed in as client {client} in tenant {tenant}");

        let Some(subscription) = &setup.subscription else { return Ok(signed_in) };
        let url = format!("{}/subscriptions/{}", cloud.arm, segment(subscription));
        let request =
            requests::get(&url, &[("api-version", "2020-01-01")], &[("authorization", &format!("Bearer {token}"))])?;
        match self.send(&request, Role::Resource, None).await?.status {
            200 => Ok(format!("{signed_in}, and read subscription {subscription}")),
            status => Err(format!("{signed_in}, but reading subscription {subscription} gave {status}")),
        }
    }

    /// The cloud's URLs for sign-in and for Resource Manager.
    pub async fn read_metadata(&mut self, host: &str) -> Result<(String, String), String> {
        let request = requests::cloud_metadata(&format!("https://{host}"))?;
        let document = self.send(&request, Role::SignIn, None).await?.json().unwrap_or_default();
        // A secret is about to go there, so nothing but HTTPS will do.
        let url = |value: &Value| {
            Some(value.as_str().filter(|url| url.starts_with("https://"))?.trim_end_matches('/').to_owned())
        };
        let urls = url(&document["authentication"]["loginEndpoint"]).zip(url(&document["resourceManager"]));
        urls.ok_or("the cloud's metadata names no HTTPS endpoints for sign-in and Resource Manager".into())
    }

    async fn ask_host(&mut self, host: Host, setup: &Setup, cloud: &Cloud) -> Result<Incoming, String> {
        let machine = Machine { host, variables: self.variables, root: None };
        let (mut request, options) = machine.token_request(&cloud.arm, setup.client.as_deref())?;
        let reply = self.send(&request, Role::Identity, options.pin).await?;
        if machine.answer_challenge(&reply, &mut request)? {
            self.send(&request, Role::Identity, None).await
        } else {
            Ok(reply)
        }
    }

    async fn ask_entra(&mut self, setup: &Setup, cloud: &Cloud) -> Result<Incoming, String> {
        let tenant = setup.tenant.as_deref().ok_or("the tenant id is not set")?;
        let client = setup.client.as_deref().ok_or("the client id is not set")?;
        let url = requests::token_url(&cloud.login, &segment(tenant));
        let proof = match &setup.credential {
            Credential::Secret(text) | Credential::Assertion(text) => text.clone(),
            Credential::Certificate { bytes, password } => certificate::assertion(bytes, password, client, &url)?,
            Credential::Devops { url, token, connection } => {
                self.ask_job(requests::devops_token(url, token, connection)?).await?
            }
            Credential::Github { url, token } => {
                self.ask_job(requests::github_token(url, token, &cloud.exchange_audience)?).await?
            }
            _ => unreachable!("a managed identity is asked of the host"),
        };
        let is_secret = matches!(setup.credential, Credential::Secret(_));
        let sent = if is_secret { Proof::Secret(&proof) } else { Proof::Assertion(&proof) };
        let request = requests::client_credentials(&url, client, &cloud.arm, sent)?;
        let began = Instant::now();
        loop {
            let reply = self.send(&request, Role::SignIn, None).await?;
            // A GUID is the secret's id, and no wait will help.
            let may_be_fresh = reply.text().contains(BAD_SECRET) && uuid::Uuid::try_parse(&proof).is_err();
            if !may_be_fresh || began.elapsed() + RETRY_INTERVAL > self.patience {
                return Ok(reply);
            }
            tokio::time::sleep(RETRY_INTERVAL).await;
        }
    }

    async fn ask_job(&mut self, (request, field): (Outgoing, &str)) -> Result<String, String> {
        let reply = self.send(&request, Role::SignIn, None).await?;
        reply.field(field).ok_or_else(|| format!("the job's token service answered {}", reply.status))
    }

    async fn send(&mut self, request: &Outgoing, role: Role, pin: Option<String>) -> Result<Incoming, String> {
        self.network.admit(&request.url, role);
        let at = self.started.elapsed();
        let reply =
            self.network.send(request, &SendOptions { timeout: TIMEOUT, pin }).await.map_err(|error| error.message);
        let took = self.started.elapsed() - at;
        self.record.trace.push(Traced::sent(at, 0, took, request, reply.clone()));
        reply.map_err(|cause| format!("no reply came: {cause}"))
    }
}

/// A setting stays one part of a path.
fn segment(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
