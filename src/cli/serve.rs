//! `boo serve`.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{game::under_rules, output};
use crate::{
    files::disk::Folders,
    modes::{self, ModeInfo},
    platform::interrupt,
    server::{Limits, Options, Server},
    words,
};

const PORT: u16 = 8640;
/// Where `scripts/build-web` leaves the site, seen from the checkout.
const BUILT_SITE: &str = "web/dist";

#[derive(clap::Args)]
pub struct Args {
    /// HOST:PORT to listen on. Port 0 picks a free one, and 0.0.0.0 opens it to other machines
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8640", value_parser = parse_bind)]
    bind: SocketAddr,
    /// The web build to serve [default: web/dist, if it is there]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// The leaderboards' SQLite file [default: server.sqlite in the data folder]
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// House rules for a mode's rooms, such as blast=quick or blast=mine.toml
    #[arg(long, value_name = "MODE=NAME|FILE", value_parser = parse_rules)]
    rules: Vec<(&'static ModeInfo, PathBuf)>,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.connections, value_parser = parse_limit)]
    max_connections: usize,
    /// The most rooms of blast
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms, value_parser = parse_limit)]
    max_rooms: usize,
    /// The most rooms of mansion, which cost far more
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.swarm_rooms, value_parser = parse_limit)]
    max_mansion_rooms: usize,
}

fn parse_limit(typed: &str) -> Result<usize> {
    words::count(typed, 0, 100_000).map(|limit| limit as usize)
}

/// A port alone is on loopback, and an address alone takes the usual port.
fn parse_bind(typed: &str) -> Result<SocketAddr> {
    let typed = typed.trim();
    if let Ok(port) = typed.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    if let Ok(host) = typed.parse::<IpAddr>() {
        return Ok((host, PORT).into());
    }
    let both = typed.to_socket_addrs().ok().and_then(Iterator::min);
    both.with_context(|| format!("it must be HOST:PORT, such as 127.0.0.1:{PORT}"))
}

fn parse_rules(typed: &str) -> Result<(&'static ModeInfo, PathBuf)> {
    let (mode, rules) = typed
        .split_once('=')
        .context("it must be MODE=NAME or MODE=FILE")?;
    Ok((modes::find_for_room(mode)?, rules.into()))
}

pub fn run(args: Args) -> Result<()> {
    let latest_first = args.rules.iter().rev();
    let house_rules = latest_first.map(|(mode, named)| under_rules(mode, Some(named), 0));
    let is_built = Path::new(BUILT_SITE).join("service-worker.js").is_file();
    let usual_database = || Folders::of_user().data.join("server.sqlite");
    let server = Server::open(Options {
        bind: args.bind,
        web: args.web.or(is_built.then(|| BUILT_SITE.into())),
        database: args.database.unwrap_or_else(usual_database),
        house_rules: house_rules.collect::<Result<_, _>>()?,
        limits: Limits {
            connections: args.max_connections,
            rooms: args.max_rooms,
            swarm_rooms: args.max_mansion_rooms,
        },
    })?;
    interrupt::on_request(server.stopper());
    let mut address = server.address()?;
    // "Every address" is none that a client can call.
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
        });
    }
    output::print(format_args!("http://{address}"))?;
    server.run()
}
