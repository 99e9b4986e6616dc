//! The commands that an import sends to Redis. All of them only read.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use redis::{Client, Connection, ConnectionAddr, RedisError, RedisResult, TlsCertificates, Value};

use super::layout::Stored;

const TIMEOUT: Duration = Duration::from_secs(30);
const KEYS_PER_SCAN: u32 = 1000;
const CHUNK_BYTES: usize = 1 << 20;

pub struct Redis(Connection);

impl Redis {
    /// Errors name the host and never the URL, which may hold a password.
    pub fn connect(url: &str, authority: Option<&Path>) -> Result<Self> {
        let mut client = Client::open(url).ok().context(
            "the Redis URL must look like redis://user:password@host:6379/0, \
             with any / ? # or @ in the password percent-encoded",
        )?;
        if let Some(path) = authority {
            client = trusting(&client, path).with_context(|| format!("--redis-ca {}", path.display()))?;
        }
        let connection = client.get_connection_with_timeout(TIMEOUT).map_err(|error| {
            let advice = match error.to_string() {
                text if text.contains("UnknownIssuer") => {
                    ". Give its certificate authority with --redis-ca FILE"
                }
                text if text.contains("switch database") => {
                    ". The account needs SELECT for a database other than 0"
                }
                _ => "",
            };
            anyhow!("cannot connect to Redis at {}: {error}{advice}", client.get_connection_info().addr())
        })?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        Ok(Self(connection))
    }

    pub fn is_in_cluster(&mut self) -> bool {
        // Every account may send HELLO, but a server before Redis 6.2 does not answer it.
        match redis::cmd("HELLO").query::<HashMap<String, Value>>(&mut self.0) {
            Ok(server) => server.get("mode") == Some(&Value::BulkString(b"cluster".to_vec())),
            Err(_) => redis::cmd("CLUSTER").arg("INFO").exec(&mut self.0).is_ok(),
        }
    }

    /// Some keys and the next cursor, which is 0 at the start and at the end.
    pub fn scan(&mut self, cursor: u64, glob: &str) -> Result<(u64, Vec<Vec<u8>>)> {
        let mut scan = redis::cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(glob).arg("COUNT").arg(KEYS_PER_SCAN);
        scan.query(&mut self.0).context("Redis refused SCAN")
    }

    /// The start of each key's value. GET would fetch up to 512 MB from a key that holds something else.
    pub fn starts<'a>(&mut self, keys: impl Iterator<Item = &'a [u8]>) -> Result<Vec<Result<Stored>>> {
        let mut pipeline = redis::pipe();
        for key in keys {
            pipeline.cmd("GETRANGE").arg(key).arg(0).arg(Stored::START_BYTES - 1);
            pipeline.cmd("BITCOUNT").arg(key).arg(Stored::START_BYTES).arg(-1);
        }
        if pipeline.is_empty() {
            return Ok(Vec::new());
        }
        let replies: Vec<(RedisResult<Vec<u8>>, RedisResult<u64>)> =
            pipeline.ignore_errors().query(&mut self.0).context("cannot read from Redis")?;
        let stored = |(start, later_bits): (RedisResult<_>, RedisResult<_>)| {
            Stored::new(start.map_err(explain)?, later_bits?)
        };
        Ok(replies.into_iter().map(stored).collect())
    }

    /// Visits a whole value, piece by piece, with the offset of each piece's first bit.
    pub fn for_each_chunk(
        &mut self,
        key: &[u8],
        mut visit: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        for start in (0..).step_by(CHUNK_BYTES) {
            let mut range = redis::cmd("GETRANGE");
            let chunk: Vec<u8> = range.arg(key).arg(start).arg(start + CHUNK_BYTES - 1).query(&mut self.0)?;
            visit(start as u64 * 8, &chunk)?;
            if chunk.len() < CHUNK_BYTES {
                break;
            }
        }
        Ok(())
    }
}

fn trusting(client: &Client, authority: &Path) -> Result<Client> {
    let info = client.get_connection_info();
    ensure!(
        matches!(info.addr(), ConnectionAddr::TcpTls { .. }),
        "it needs a URL that starts with rediss://"
    );
    let pem = std::fs::read(authority)?;
    ensure!(
        String::from_utf8_lossy(&pem).contains("-----BEGIN CERTIFICATE-----"),
        "it holds no certificate in PEM"
    );
    Ok(Client::build_with_tls(info.clone(), TlsCertificates { client_tls: None, root_cert: Some(pem) })?)
}

fn explain(error: RedisError) -> anyhow::Error {
    match error.code() {
        Some("WRONGTYPE") => {
            anyhow!("it is not a bitmap, but another type of value, such as a hash or a set")
        }
        _ => error.into(),
    }
}
