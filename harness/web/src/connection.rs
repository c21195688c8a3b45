//! One client's connection, from its first request to its last.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::message::{Outgoing, Timing, outgoing};
use crate::{Access, Handler, Limits, Request, Response, text};

const MAX_HEAD: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(1);
const TIMED_OUT: &[u8] =
    b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";

pub(crate) struct Service {
    pub access: Access,
    pub limits: Limits,
    pub handler: Handler,
}

impl Service {
    pub async fn converse(self: Arc<Self>, stream: TcpStream, mut stop: watch::Receiver<()>) {
        // These fail only if the client has gone, and then there is nobody to tell.
        let _ = stream.set_nodelay(true);
        let service = &*self;
        let answer = service_fn(|request| async move {
            Ok::<_, Infallible>(service.answer(request).await.unwrap_or_else(|it| outgoing(*it)))
        });
        let mut connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.limits.idle)
            .max_header_size(MAX_HEAD)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), answer);
        let ending = tokio::select! {
            biased;
            ending = &mut connection => ending,
            _ = stop.changed() => {
                std::pin::Pin::new(&mut connection).graceful_shutdown();
                let _ = connection.await;
                return;
            }
        };
        let mut stream = connection.into_parts().io.into_inner();
        let farewell = async {
            if ending.is_err_and(|error| error.is_timeout()) {
                stream.write_all(TIMED_OUT).await?;
                stream.shutdown().await?;
            }
            // Closing with input unread would reset the connection, and the client of an
            // oversized request would never see why.
            copy(&mut stream, &mut sink()).await
        };
        let _ = timeout(LINGER, farewell).await;
    }

    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Outgoing, Box<Response>> {
        let (mut head, body) = request.into_parts();
        if let Some(refusal) = self.access.refusal(&mut head.headers) {
            return Err(refusal.into());
        }
        let body = if body.is_end_stream() { Bytes::new() } else { self.read(body).await? };
        let request = Request::from_parts(head, body);
        let panicked = || text(StatusCode::INTERNAL_SERVER_ERROR, "the handler panicked\n");
        let reply = catch_unwind(AssertUnwindSafe(|| (self.handler)(request)));
        Ok(match reply.map_err(|_| panicked())?.0 {
            Timing::Now(response) => outgoing(response),
            Timing::Blocking(work) => outgoing(spawn_blocking(work).await.map_err(|_| panicked())?),
            Timing::Relayed(response) => response.await,
        })
    }

    async fn read(&self, body: Incoming) -> Result<Bytes, Box<Response>> {
        let limit = self.limits.body;
        let too_large =
            || text(StatusCode::PAYLOAD_TOO_LARGE, format!("a body may have {limit} bytes\n"));
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large().into());
        }
        let refusal = match timeout(self.limits.idle, Limited::new(body, limit).collect()).await {
            Ok(Ok(body)) => return Ok(body.to_bytes()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => too_large(),
            Ok(Err(_)) => text(StatusCode::BAD_REQUEST, "the body is malformed or cut short\n"),
            Err(_) => text(StatusCode::REQUEST_TIMEOUT, "the body took too long\n"),
        };
        Err(refusal.into())
    }
}
