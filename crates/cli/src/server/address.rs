//! Where the API key may be sent.

use anyhow::{Result, bail, ensure};
use daybit_api::BASE_PATH;
use url::{Host, Url};

pub struct Address {
    /// The deployment's root, without a final slash.
    pub root: String,
    pub is_loopback: bool,
}

impl Address {
    /// Errors do not repeat `text`, which may be a secret that was put in the wrong variable.
    pub fn parse(text: &str, allow_http: bool) -> Result<Self> {
        let Some(url) = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
            bail!("DAYBIT_URL must be an address such as https://daybit.example.com");
        };
        let is_bare = url.username().is_empty()
            && url.password().is_none()
            && url.query().is_none()
            && url.fragment().is_none();
        ensure!(is_bare, "DAYBIT_URL must have no user name, password, query or fragment");

        let is_loopback = match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            name => name == Some(Host::Domain("localhost")),
        };
        ensure!(
            url.scheme() == "https" || is_loopback || allow_http,
            "DAYBIT_URL starts with http://, so the API key would cross the network unencrypted. \
             Use https://, or pass --allow-http"
        );
        let root = url.as_str().trim_end_matches('/').trim_end_matches(BASE_PATH).to_owned();
        Ok(Self { root, is_loopback })
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn takes_the_root_or_the_api_path() {
        for url in ["https://a.example", "https://a.example/", "https://a.example/api/v1/"] {
            assert_eq!(Address::parse(url, false).unwrap().root, "https://a.example");
        }
    }

    #[test]
    fn plain_http_is_for_loopback_unless_allowed() {
        for url in ["http://localhost:8787", "http://127.0.0.1:8787", "http://[::1]:8787"] {
            assert!(Address::parse(url, false).unwrap().is_loopback);
        }
        assert!(Address::parse("http://localhost.example", false).is_err());
        assert!(Address::parse("http://localhost.example", true).is_ok());
    }

    #[test]
    fn errors_hold_no_secret() {
        for url in ["hunter2", "https://me:hunter2@a.example", "https://a.example/#token=hunter2"] {
            assert!(!Address::parse(url, false).err().unwrap().to_string().contains("hunter2"));
        }
    }
}
