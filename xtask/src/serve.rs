//! Previews the site on loopback.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path};

use anyhow::{Context, Result};

const LONGEST_REQUEST: u64 = 1 << 16;

const MEDIA_TYPES: &[(&str, &str)] = &[
    ("html", "text/html; charset=utf-8"),
    ("css", "text/css"),
    ("js", "text/javascript"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

pub fn forever(site: &Path, port: u16) -> Result<()> {
    let listener = listen(port)?;
    println!("Serving it at http://{}/ until Ctrl-C.", listener.local_addr()?);
    serve(site, &listener);
    Ok(())
}

fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; give another after --serve"))
}

fn serve(site: &Path, listener: &TcpListener) {
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A browser that hangs up is no cause to stop.
            scope.spawn(move || answer(site, &stream).ok());
        }
    });
}

fn answer(site: &Path, mut stream: &TcpStream) -> io::Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let (status, media_type, body) = match head.first().and_then(|request| file_for(site, request)) {
        Some((media_type, body)) => ("200 OK", media_type, body),
        None => ("404 Not Found", "text/plain", b"Not found\n".to_vec()),
    };
    write!(stream, "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n", body.len())?;
    stream.write_all(b"Cache-Control: no-cache\r\nConnection: close\r\n\r\n")?;
    stream.write_all(&body)
}

/// The media type and the bytes of the file that a request line names, if it lies in the site.
fn file_for(site: &Path, request: &str) -> Option<(&'static str, Vec<u8>)> {
    let target = request.strip_prefix("GET /")?.split([' ', '?']).next()?;
    let path = Path::new(if target.is_empty() { "index.html" } else { target });
    let (_, media_type) = MEDIA_TYPES.iter().find(|(extension, _)| path.extension() == Some(extension.as_ref()))?;
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| std::fs::read(site.join(path)).ok()).flatten().map(|body| (*media_type, body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_in_the_site_are_served_and_only_on_loopback() {
        let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/static");
        let index = std::fs::read_to_string(site.join("index.html")).unwrap();
        let listener = listen(0).unwrap();
        let address = listener.local_addr().unwrap();
        assert!(address.ip().is_loopback());
        std::thread::spawn(move || serve(&site, &listener));

        // Browsers open connections ahead of need, which must not hold up the others.
        let _idle = TcpStream::connect(address).unwrap();
        let get = |target: &str| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
            write!(stream, "GET {target} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
            io::read_to_string(stream).unwrap()
        };
        let home = get("/?a=b");
        assert!(home.starts_with("HTTP/1.1 200 OK\r\nContent-Type: text/html"), "{home}");
        assert!(home.contains(&format!("Content-Length: {}\r\n", index.len())) && home.ends_with(&index), "{home}");
        assert!(get("/icon.svg").contains("Content-Type: image/svg+xml"));
        for target in ["/../static/icon.svg", "/missing.js"] {
            assert!(get(target).starts_with("HTTP/1.1 404"), "{target}");
        }
        assert!(listen(address.port()).unwrap_err().to_string().contains("give another"));
    }
}
