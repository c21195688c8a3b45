//! A client that fails the check when it gets no response.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use web::{Bytes, Client, ClientError, HeaderMap, Origin, Request};

/// Long enough that only a run which has already failed can reach it.
const PATIENCE: Duration = Duration::from_secs(120);

/// A response.
#[derive(Debug)]
pub struct Answer {
    /// Its status code.
    pub status: u16,
    /// Its headers.
    pub headers: HeaderMap,
    /// Its body.
    pub body: Bytes,
}

impl Answer {
    /// The body, for comparing and for messages.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

/// Calls one server.
pub struct Caller {
    address: SocketAddr,
    client: Client,
    /// What the server has printed, to explain a failure.
    pub(crate) server_output: Box<dyn Fn() -> String + Send + Sync>,
}

impl Caller {
    /// A caller of the server at `address`.
    pub fn new(address: SocketAddr) -> Self {
        let origin = address.to_string().parse().expect("an address is an origin");
        Self {
            address,
            client: Client::new(origin, PATIENCE),
            server_output: Box::new(String::new),
        }
    }

    /// Where the server listens.
    pub fn origin(&self) -> Origin {
        self.client.origin().clone()
    }

    /// `GET target`.
    #[track_caller]
    pub fn get(&self, target: &str) -> Answer {
        self.send("GET", target, &[], b"")
    }

    /// `POST target`.
    #[track_caller]
    pub fn post(&self, target: &str, body: &[u8]) -> Answer {
        self.send("POST", target, &[], body)
    }

    /// Any request. Asserts that it is answered, and that the handler does not panic.
    #[track_caller]
    pub fn send(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Answer {
        let problem = match self.try_send(method, target, headers, body) {
            Ok(answer) if answer.body != "the handler panicked\n" => return answer,
            Ok(_) => "the handler panicked".to_owned(),
            Err(error) => error.to_string(),
        };
        panic!("{method} {target:.80} failed: {problem}.\n{}", (self.server_output)().trim());
    }

    /// [`send`](Self::send), for a server that may have been killed.
    pub fn try_send(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Answer, ClientError> {
        let mut request = Request::new(Bytes::copy_from_slice(body));
        *request.method_mut() = method.parse().expect("a method");
        *request.uri_mut() = target.parse().expect("a target");
        for (name, value) in headers {
            let name: web::header::HeaderName = name.parse().expect("a header's name");
            request.headers_mut().append(name, value.parse().expect("a header's value"));
        }
        let (head, body) = self.client.send(request, usize::MAX)?.into_parts();
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, body })
    }

    /// Writes `bytes` to a new connection, and returns all that comes back.
    pub fn raw(&self, bytes: &[u8]) -> String {
        let mut stream = TcpStream::connect(self.address).expect("the server is listening");
        stream.write_all(bytes).expect("the server reads");
        stream.shutdown(Shutdown::Write).expect("the connection is open");
        let mut received = Vec::new();
        stream.read_to_end(&mut received).expect("the server closes the connection in good order");
        String::from_utf8_lossy(&received).into_owned()
    }
}

/// `key`, with every byte percent-encoded.
pub fn escaped(key: &[u8]) -> String {
    key.iter().map(|byte| format!("%{byte:02X}")).collect()
}
