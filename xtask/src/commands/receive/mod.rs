//! `receive`: takes problems from the Competitive Companion browser extension.
//!
//! The extension posts each problem as JSON to `localhost`, on every port that it knows. A contest
//! is one request a problem. It never reads the reply, so every refusal is also printed here.

mod folder;

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, Context, Error, Result};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{header, Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use crate::cases::companion::Description;
use crate::interrupt;
use crate::limits::MB;
use crate::report::Report;
use crate::status::Status;

const BODY_LIMIT: u64 = 16 * MB;
/// For a whole request. The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on. The extension knows the default; add any other to its options
    #[arg(long, value_name = "P", default_value_t = 10043)]
    port: u16,

    /// Where each problem gets its folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    into: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(listen(args))
}

async fn listen(Args { port, into }: Args) -> Result<ExitCode> {
    let advice = || format!("cannot listen on port {port}; choose another with --port");
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let first = first.with_context(advice)?;
    let port = first.local_addr()?.port();
    // A browser may take `localhost` for either address, but not every machine has the second.
    let second = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error).with_context(advice)?,
        second => second.ok(),
    };
    std::fs::create_dir_all(&into).with_context(|| format!("cannot create {}", into.display()))?;
    for listener in second.into_iter().chain([first]) {
        tokio::spawn(accept(listener, into.clone()));
    }
    Status::Progress.tell(format!(
        "Listening on port {port}. Open a problem and click Competitive Companion; Ctrl-C stops."
    ));
    loop {
        interrupt::check()?;
        sleep(PAUSE).await;
    }
}

async fn accept(listener: TcpListener, into: PathBuf) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream, into.clone()))),
            // Descriptors come free as stalled senders are dropped.
            Err(_) => sleep(PAUSE).await,
        }
    }
}

async fn serve(stream: TcpStream, into: PathBuf) {
    let respond = service_fn(|request| async {
        let mut response = Response::new(String::new());
        if let Err((status, error)) = receive(request, &into).await {
            *response.status_mut() = status;
            *response.body_mut() = format!("{error:#}\n");
            Status::Note.tell(format!("refused a request: {error:#}"));
        }
        Ok::<_, Infallible>(response)
    });
    let mut http = http1::Builder::new();
    // A problem that arrived whole is saved even if its sender has stopped waiting.
    let http = http.keep_alive(false).half_close(true);
    let exchange = http.serve_connection(TokioIo::new(stream), respond);
    if timeout(PATIENCE, exchange).await.is_err() {
        Status::Note.tell(format!("dropped a sender that took over {PATIENCE:?}"));
    }
}

async fn receive(request: Request<Incoming>, into: &Path) -> Result<(), (StatusCode, Error)> {
    if !is_from_extension_or_program(&request) {
        let why = anyhow!("it comes from a web page, not from the extension");
        return Err((StatusCode::FORBIDDEN, why));
    }
    if request.method() != Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, anyhow!("it is not a POST")));
    }
    let too_large = || {
        let why = anyhow!("it is larger than {} MB", BODY_LIMIT / MB);
        (StatusCode::PAYLOAD_TOO_LARGE, why)
    };
    if request.body().size_hint().lower() > BODY_LIMIT {
        return Err(too_large());
    }
    let body = Limited::new(request.into_body(), BODY_LIMIT as usize);
    let json = match body.collect().await {
        Ok(body) => body.to_bytes(),
        Err(error) if error.is::<LengthLimitError>() => return Err(too_large()),
        Err(error) => return Err((StatusCode::BAD_REQUEST, anyhow!(error))),
    };
    let problem = Description::parse(&json).map_err(|error| (StatusCode::BAD_REQUEST, error))?;
    let saved = folder::save(&problem, &json, into).and_then(|saved| Report::default().say(saved));
    saved.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error))
}

/// A browser names the origin of every POST, and a page cannot change that header.
fn is_from_extension_or_program(request: &Request<Incoming>) -> bool {
    let schemes = ["chrome-extension://", "moz-extension://"];
    let mut origins = request.headers().get_all(header::ORIGIN).iter();
    origins.all(|origin| {
        let has = |scheme: &&str| origin.as_bytes().starts_with(scheme.as_bytes());
        schemes.iter().any(has)
    })
}
