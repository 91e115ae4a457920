//! Starts a product for the run, and stops it.

use std::fs::File;
use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use azconform_mask::{learn_arguments, learn_variable, mask};
use azconform_sandbox::process::{Finished, Process};
use azconform_spec::BadFile;
use azconform_spec::target_file::Image;
use testcontainers::bollard::models::PortBinding;
use testcontainers::runners::AsyncRunner;
use testcontainers::{ContainerAsync, ContainerRequest, GenericImage, ImageExt};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::process::ChildStdin;

use super::file::{Program, Reader};

const START_UP: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(20);
const LONGEST_SHEBANG: u64 = 256;
const OUTPUT_BYTES: usize = 64 << 10;

pub enum Product {
    /// Some servers end when their input does.
    Process {
        _process: Box<Process>,
        _input: ChildStdin,
    },
    Container(Box<ContainerAsync<GenericImage>>),
}

pub fn free_address() -> std::io::Result<SocketAddr> {
    std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()
}

/// Starts a command of the target's, which may echo its arguments.
pub fn spawn(command: Command) -> std::io::Result<(Process, ChildStdin)> {
    learn_arguments(command.get_args().map(|word| word.to_string_lossy()));
    if cfg!(unix) && is_script_with_crlf(Path::new(command.get_program())) {
        return Err(std::io::Error::other("its lines end in CRLF; save it with LF line endings"));
    }
    Process::spawn(command, OUTPUT_BYTES)
}

/// The system takes the carriage return for a part of the interpreter's name, and says only that a file is missing.
fn is_script_with_crlf(program: &Path) -> bool {
    let mut head = Vec::new();
    // A bare name is looked for on PATH, not in our folder.
    if program.components().count() > 1 && program.is_file() {
        let _ = File::open(program).and_then(|file| file.take(LONGEST_SHEBANG).read_to_end(&mut head));
    }
    let head = String::from_utf8_lossy(&head);
    let shebang = head.split('\n').next().and_then(|line| line.strip_prefix("#!")?.strip_suffix('\r'));
    // After an option, the carriage return goes to the interpreter, and some take it.
    shebang.is_some_and(|line| !line.contains(" -"))
}

pub fn output_of(finished: &Finished) -> String {
    let streams = [&finished.stdout, &finished.stderr].map(|stream| {
        let bytes = stream.to_bytes();
        if stream.omitted() == 0 {
            return bytes;
        }
        // The middle is gone, and a line that it cut may hold a piece of a secret that nothing marks as one.
        let (head, tail) = bytes.split_at(OUTPUT_BYTES / 2);
        let head = &head[..head.iter().rposition(|byte| *byte == b'\n').unwrap_or(head.len())];
        let tail = &tail[tail.iter().position(|byte| *byte == b'\n').unwrap_or(0)..];
        [head, b"\n[lines left out]", tail].concat()
    });
    mask(String::from_utf8_lossy(&streams.concat()).trim()).into_owned()
}

/// Docker takes a connection to a published port at once, and closes it if nothing listens inside yet.
async fn is_listening(address: SocketAddr) -> bool {
    let Ok(mut stream) = TcpStream::connect(address).await else { return false };
    tokio::time::timeout(GLANCE, stream.read_u8()).await.is_err()
}

/// Whether the port came to take connections while the product was running.
async fn comes_up(address: SocketAddr, mut is_running: impl AsyncFnMut() -> bool) -> bool {
    let waiting = async {
        while !is_listening(address).await {
            if !is_running().await {
                return false;
            }
        }
        true
    };
    tokio::time::timeout(START_UP, waiting).await.unwrap_or(false)
}

fn never_listened(name: &str, address: SocketAddr, output: &str) -> String {
    let limit = START_UP.as_secs();
    format!("`{name}` ended, or did not listen on {address} (`{{{{ port }}}}`) within {limit} s. It wrote: {output}")
}

impl Product {
    pub async fn run(program: &Program, address: SocketAddr) -> Result<Self, String> {
        let mut command = program.command();
        command.env("PORT", address.port().to_string());
        let (mut process, input) =
            spawn(command).map_err(|error| format!("cannot start `{}`: {error}", program.name()))?;
        // This fails if the command has ended already, and its output then says more.
        #[cfg(unix)]
        let _ = process.end_with_caller();
        if comes_up(address, async || tokio::time::timeout(GLANCE, process.exited()).await.is_err()).await {
            return Ok(Self::Process { _process: Box::new(process), _input: input });
        }
        let output = process.finish(Duration::ZERO).await.map(|finished| output_of(&finished));
        Err(never_listened(program.name(), address, &output.unwrap_or_default()))
    }

    pub async fn contain(request: ContainerRequest<GenericImage>, address: SocketAddr) -> Result<Self, String> {
        let name = request.descriptor();
        let container = request.start().await.map_err(|error| format!("cannot start the image `{name}`: {error}"))?;
        let is_running = async || {
            tokio::time::sleep(GLANCE).await;
            container.is_running().await.unwrap_or(false)
        };
        if comes_up(address, is_running).await {
            return Ok(Self::Container(Box::new(container)));
        }
        let output = [container.stdout_to_vec().await, container.stderr_to_vec().await].map(Result::unwrap_or_default);
        Self::Container(Box::new(container)).stop().await.ok();
        Err(never_listened(&name, address, &String::from_utf8_lossy(&output.concat())))
    }

    pub async fn stop(self) -> Result<(), String> {
        let Self::Container(container) = self else { return Ok(()) };
        let id = container.id().to_owned();
        container.rm().await.map_err(|error| format!("the container {id} was not removed: {error}"))
    }
}

pub fn container_for(
    image: &Image,
    reader: &Reader,
    address: SocketAddr,
) -> Result<ContainerRequest<GenericImage>, BadFile> {
    let reference = reader.text(&image.name)?;
    let (name, tag) =
        reference.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((&reference, "latest"));
    let command: Vec<_> = image.command.iter().map(|word| reader.text(word)).collect::<Result<_, _>>()?;
    learn_arguments(&command);
    let inner_port = image.port;
    let mut request = GenericImage::new(name, tag).with_cmd(command).with_label("azconform", "target");
    request = request.with_host_config_modifier(move |host| {
        // Left to itself, testcontainers publishes every port on every interface.
        host.publish_all_ports = Some(false);
        let binding =
            PortBinding { host_ip: Some(address.ip().to_string()), host_port: Some(address.port().to_string()) };
        match inner_port {
            Some(port) => host.port_bindings = Some([(format!("{port}/tcp"), Some(vec![binding]))].into()),
            None => host.network_mode = Some("host".into()),
        }
    });
    if let Some(port) = inner_port {
        request = request.with_mapped_port(address.port(), port.into());
    }
    for (name, value) in &image.env {
        let value = reader.text(value)?;
        learn_variable(name, &value);
        request = request.with_env_var(name, value);
    }
    Ok(request)
}
