//! Prepares a data folder, secrets and a socket, and then becomes workerd, which serves the Worker.
//!
//! No process stands between a supervisor and workerd, so signals and the exit status are workerd's own.

mod config;
mod data;
mod environment;
mod secrets;

use std::convert::Infallible;
use std::net::TcpListener;
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rustix::fs::Mode;
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};

use config::Config;
use data::{DataFolder, Role};

const SETTINGS_HELP: &str = "\
Settings come from the environment, each as NAME or from the file that NAME_FILE names:
  API_KEY, SIGNING_KEY       made once into DIR/secrets.env unless given
  OPEN_SIGNUP                true lets anyone create an account [default: false]
  KV_PUBLISH                 always or on-demand [default: on-demand]
  TRUSTED_PROXY_HEADER       the header in which your proxy sends the client's address
  ADDRESS_LIMIT, USER_LIMIT  calls a minute

docs/self-hosting.md has the rest.";

/// Serves Daybit's page, card, console and API.
#[derive(Parser)]
#[command(version, after_help = SETTINGS_HELP)]
struct Options {
    /// The folder that keeps the data. It is created if need be
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Where to serve plain HTTP
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8787")]
    listen: String,
    /// Join a cluster, and listen for its other nodes here, on a private network
    #[arg(long, value_name = "ADDRESS:PORT")]
    cluster_addr: Option<String>,
    /// Where the other nodes reach this one, if not at --cluster-addr
    #[arg(long, value_name = "ADDRESS:PORT", requires = "cluster_addr")]
    cluster_advertise: Option<String>,
    /// More options for `workerd serve`
    #[arg(last = true, value_name = "WORKERD_OPTIONS")]
    workerd: Vec<String>,
}

fn main() -> ExitCode {
    let Err(error) = serve(Options::parse());
    eprintln!("daybit-server: {error:#}");
    ExitCode::FAILURE
}

fn serve(options: Options) -> Result<Infallible> {
    let role = if options.cluster_addr.is_some() { Role::ClusterNode } else { Role::Alone };
    ensure!(
        role == Role::ClusterNode || environment::setting("WORKERD_CLUSTER_BUCKET")?.is_none(),
        "WORKERD_CLUSTER_BUCKET is set, but without --cluster-addr this server would keep data of its own"
    );
    // What is stored from here on is for the owner alone.
    umask(Mode::RWXG | Mode::RWXO);
    allow_open_files();

    let lib = std::env::current_exe()?.canonicalize()?.with_file_name("lib");
    let mut config = Config::load(&lib)?;
    let data = DataFolder::open(&options.data, role)?;
    let socket =
        TcpListener::bind(&options.listen).with_context(|| format!("cannot listen on {}", options.listen))?;
    config.vars.extend(secrets::provide(&data)?);
    let (config_path, _config_file) = config.hand_over(&data)?;

    let mut workerd = Command::new(lib.join("workerd"));
    workerd.args(["serve", "--experimental"]).arg(config_path).arg("--data-dir").arg(data.store());
    workerd.args(["--socket-fd", &format!("http={}", keep_open(&socket)?)]);
    workerd.args(options.cluster_addr.map(|address| format!("--cluster-addr={address}")));
    workerd.args(options.cluster_advertise.map(|address| format!("--cluster-advertise={address}")));
    workerd.args(options.workerd);
    for name in secrets::NAMES {
        workerd.env_remove(name);
    }
    eprintln!("daybit-server: starting on http://{}/", socket.local_addr()?);
    Err(workerd.exec()).with_context(|| format!("cannot run {}", lib.join("workerd").display()))
}

/// The shards' databases take a fifth of the usual 1,024 open files, and each connection takes one more.
fn allow_open_files() {
    let limit = getrlimit(Resource::Nofile);
    // A system that refuses keeps its own limit.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
}

/// Leaves a file or a socket open for workerd, and returns its number.
fn keep_open(file: &impl AsFd) -> Result<RawFd> {
    fcntl_setfd(file, FdFlags::empty())?;
    Ok(file.as_fd().as_raw_fd())
}
