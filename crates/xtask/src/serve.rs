//! A static file server on loopback, for trying the page.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

pub(crate) fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("cannot listen on port {port} ({error}); choose another with --port")
    })?;
    println!("Serving http://{}/ until Ctrl+C", server.server_addr());
    for request in server.incoming_requests() {
        let response = file(folder, request.url());
        let response = response
            .unwrap_or_else(|| Response::from_string("Not found").with_status_code(404).boxed());
        if let Err(error) = request.respond(response) {
            eprintln!("cannot answer a request: {error}");
        }
    }
    Ok(())
}

fn file(folder: &Path, url: &str) -> Option<ResponseBox> {
    let name = url.split('?').next()?.trim_start_matches('/');
    let name = Path::new(if name.is_empty() { "index.html" } else { name });
    if !name.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let content_type = match name.extension()?.to_str()? {
        "css" => "text/css",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "text/plain; charset=utf-8",
    };
    let response = Response::from_file(File::open(folder.join(name)).ok()?);
    Some(response.with_header(Header::from_bytes("Content-Type", content_type).ok()?).boxed())
}
