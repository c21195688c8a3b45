//! Listening, and stopping.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::connection::Service;
use crate::{Access, Reply, Request};

/// How long the requests in flight have to finish at shutdown.
const GRACE: Duration = Duration::from_secs(5);

/// Answers requests. It shares its thread with many connections: see [`Reply::blocking`].
pub type Handler = Box<dyn Fn(Request) -> Reply + Send + Sync>;

/// What a client may take up. A request's line and headers are also held to 64 KiB together.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The longest body, in bytes. A longer one gets a 413.
    pub body: usize,
    /// The longest wait for a request's headers, and again for its body. Then it gets a 408.
    pub idle: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { body: 1 << 20, idle: Duration::from_secs(60) }
    }
}

/// A server that has its port, but answers nothing yet.
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    access: Access,
    limits: Limits,
}

/// A server in the background. Dropping it closes every connection.
pub struct Running {
    address: SocketAddr,
    _runtime: Runtime,
}

impl Running {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Server {
    /// Takes the port.
    pub fn bind(mut access: Access, limits: Limits) -> io::Result<Self> {
        // Half the cores: the rest are for blocking work, and for clients on this machine. A worker
        // that loses its core to those stalls every connection in its queue.
        let workers = available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let runtime = Builder::new_multi_thread().worker_threads(workers).enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(access.address)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {}: {error}", access.address))
        })?;
        access.address = listener.local_addr()?;
        Ok(Self { listener, runtime, access, limits })
    }

    /// Calls `action`, which must not block, at each SIGUSR1. Only Unix has that signal.
    pub fn on_user_signal(&self, action: Box<dyn Fn() + Send>) -> io::Result<()> {
        #[cfg(unix)]
        {
            let _context = self.runtime.enter();
            let mut signals = signal(SignalKind::user_defined1())?;
            self.runtime.spawn(async move {
                while signals.recv().await.is_some() {
                    action();
                }
            });
        }
        Ok(())
    }

    /// Prints the address, and serves until Ctrl-C or SIGTERM. Requests in flight then finish.
    pub fn run(self, handler: Handler) -> io::Result<()> {
        let Self { listener, runtime, access, limits } = self;
        runtime.block_on(async {
            let stop_requested = stop_signal()?;
            println!("listening on http://{}", access.address);
            let (stop, _) = watch::channel(());
            tokio::select! {
                () = accept(listener, Service { access, limits, handler }, &stop) => {}
                () = stop_requested => {}
            }
            stop.send_replace(());
            // Each connection holds a receiver. One that outstays its welcome is cut off.
            let _ = timeout(GRACE, stop.closed()).await;
            Ok(())
        })
    }

    /// Serves in the background.
    pub fn spawn(self, handler: Handler) -> Running {
        let Self { listener, runtime, access, limits } = self;
        let address = access.address;
        let service = Service { access, limits, handler };
        runtime.spawn(async { accept(listener, service, &watch::channel(()).0).await });
        Running { address, _runtime: runtime }
    }
}

async fn accept(listener: TcpListener, service: Service, stop: &watch::Sender<()>) {
    let service = Arc::new(service);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                tokio::spawn(Arc::clone(&service).converse(stream, stop.subscribe()));
            }
            // Most likely out of file descriptors, until some connection closes.
            Err(_) => sleep(Duration::from_millis(50)).await,
        }
    }
}

/// Listens from this call on, not from the first poll, so that no early signal is missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
