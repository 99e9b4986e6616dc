//! The routes that the command calls. Each is safe to send twice.

mod address;
mod backoff;
mod connection;

use anyhow::{Context, Result};
use daybit_api::backup::{RestoreParams, RestoreReply};
use daybit_api::check_ins::Summary;
use daybit_api::events::EventParams;
use daybit_api::imports::{Import, ImportReply};
use daybit_api::{Name, UserId};
use daybit_core::Rules;
use percent_encoding::{NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use connection::Connection;
pub use connection::{OutOfCpu, Size};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Deployment")]
pub struct Options {
    /// The deployment's address, such as https://daybit.example.com
    #[arg(long, global = true, env = "DAYBIT_URL", hide_env_values = true)]
    url: Option<String>,
    /// Send the API key unencrypted to an http:// address on another machine
    #[arg(long, global = true)]
    allow_http: bool,
    /// How often to repeat a request after a 429, a 5xx or a lost connection
    #[arg(long, global = true, default_value_t = 10, value_name = "COUNT")]
    retries: u32,
}

pub struct Server(Connection);

impl Server {
    pub fn new(options: &Options) -> Result<Self> {
        let url = options.url.as_deref().context("set DAYBIT_URL to the deployment's address")?;
        let address = address::Address::parse(url, options.allow_http)?;
        // There is no option for it, since other users of a machine can read a command's arguments.
        let api_key = std::env::var("DAYBIT_API_KEY").ok().filter(|key| !key.trim().is_empty());
        let api_key = api_key.context("set DAYBIT_API_KEY to the deployment's API key")?;
        Connection::new(address, api_key.trim(), options.retries).map(Self)
    }

    pub fn summary(&self, program: &Name, user: &UserId) -> Result<Summary> {
        parse(&self.0.send(&format!("/programs/{program}/users/{}", encode(user.as_str())), None)?)
    }

    pub fn rules(&self, program: &Name) -> Result<Rules> {
        parse(&self.0.send(&format!("/programs/{program}"), None)?)
    }

    pub fn has_user(&self, user: &UserId) -> Result<bool> {
        #[derive(Deserialize)]
        struct Export {
            account: Option<IgnoredAny>,
        }
        let export: Export = parse(&self.0.send(&format!("/users/{}/export", encode(user.as_str())), None)?)?;
        Ok(export.account.is_some())
    }

    pub fn import(&self, program: &Name, import: &Import, size: Size) -> Result<ImportReply> {
        let (path, body) = (format!("/programs/{program}/imports"), serde_json::to_vec(import)?);
        parse(&self.0.send_sized(&path, Some(&body), size)?)
    }

    pub fn events<Page: DeserializeOwned>(&self, params: &EventParams) -> Result<Page> {
        let EventParams { cursor, limit, types, program } = params.clone();
        let (limit, program) = (limit.map(|limit| limit.to_string()), program.map(|name| name.to_string()));
        let fields = [("cursor", cursor), ("limit", limit), ("types", types), ("program", program)];
        let given =
            fields.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", encode(&value?))));
        parse(&self.0.send(&format!("/events?{}", given.collect::<Vec<_>>().join("&")), None)?)
    }

    /// A `BackupPage`, as the server wrote it.
    pub fn backup_page(&self, cursor: Option<&str>) -> Result<Vec<u8>> {
        let query = cursor.map(|cursor| format!("?cursor={}", encode(cursor))).unwrap_or_default();
        self.0.send(&format!("/backup{query}"), None)
    }

    pub fn restore_page(&self, page: &[u8], params: &RestoreParams) -> Result<RestoreReply> {
        let RestoreParams { overwrite, dry_run } = params;
        parse(&self.0.send(&format!("/restore?overwrite={overwrite}&dry_run={dry_run}"), Some(page))?)
    }
}

fn encode(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, NON_ALPHANUMERIC)
}

pub fn parse<T: DeserializeOwned>(reply: &[u8]) -> Result<T> {
    serde_json::from_slice(reply).context("the reply is not Daybit's. Check DAYBIT_URL")
}
