//! What the files inside look like.

use std::{
    fs, io,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use nix::sys::stat::{Mode, umask};
use walkdir::{DirEntry, WalkDir};

use super::{
    Result, Step,
    mounts::{CHANGES, COPIES, Root, bind_read_only, mount_new, on_host, resolve, show_new},
    network::HOST_NAME,
};
use crate::{Layout, protocol::Request, worker::HOME};

/// The host keeps its sockets and its users' leavings in these.
const REPLACED: [&str; 6] = [HOME, "/tmp", "/run", "/dev/shm", "/var/tmp", "/var/run"];
const DEVICES: [&str; 6] = ["null", "zero", "full", "random", "urandom", "tty"];
const DEVICE_LINKS: [(&str, &str); 5] = [
    ("fd", "/proc/self/fd"),
    ("stdin", "/proc/self/fd/0"),
    ("stdout", "/proc/self/fd/1"),
    ("stderr", "/proc/self/fd/2"),
    ("ptmx", "pts/ptmx"),
];
/// Root needs no capability to change the host through these.
const KERNEL_CONTROLS: [&str; 4] = ["/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus"];

/// Of two for the same path, the later one wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change<'a> {
    Show,
    Work { keep_changes: bool, protected: &'a [PathBuf] },
    Hide,
    Scratch(&'a Path),
}

pub fn build(request: &Request) -> Result {
    let Request { layout, uid, gid, .. } = request;
    let changes = plan(layout);
    let work_dir = layout.work_dir.as_ref().map(|work_dir| &work_dir.path);
    let names: Vec<_> = layout.visible.iter().chain(work_dir).map(|name| (name, resolve(name))).collect();
    let start_in = work_dir.map_or(HOME.into(), |path| resolve(path));

    let users_mask = umask(Mode::from_bits_truncate(0o022));
    let mut root = Root::enter(layout.scratch_bytes, (*uid, *gid)).step("mount a new root")?;
    show_host().step("show the host's files read-only")?;
    add_processes().step("mount /proc")?;
    add_devices().step("make /dev")?;
    for folder in REPLACED.map(Path::new) {
        if !folder.is_symlink() && (folder.exists() || !folder.starts_with("/var")) {
            root.scratch(folder).step(format_args!("replace {}", folder.display()))?;
        }
    }
    for (path, change) in changes {
        let name = path.display();
        match change {
            Change::Show => root.show(&path).step(format_args!("show {name}")),
            Change::Work { keep_changes: true, protected } => {
                root.show_writable(&path, protected).step(format_args!("share {name}"))
            }
            Change::Work { keep_changes: false, .. } => root
                .show_with_throwaway_writes(&path)
                .step(format_args!("lay a throwaway overlay on {name} (is another file system mounted under it?)")),
            Change::Hide => root.hide(&path).step(format_args!("hide {name}")),
            Change::Scratch(path) => root.scratch(path).step(format_args!("make the folder {}", path.display())),
        }?;
    }
    // A name that leads through a link in a replaced folder must still work.
    for (name, real) in names {
        root.link(name, &real).step(format_args!("show {}", name.display()))?;
    }
    for (path, text) in system_files(*uid, *gid) {
        root.put_file(Path::new(path), text.as_bytes()).step(format_args!("write {path}"))?;
    }
    umask(users_mask);
    root.close(&start_in).step(format_args!("enter {}", start_in.display()))
}

/// The layout's changes by their real paths on the host, with each folder before what is in it.
fn plan(layout: &Layout) -> Vec<(PathBuf, Change<'_>)> {
    let work = layout
        .work_dir
        .iter()
        .map(|dir| (&dir.path, Change::Work { keep_changes: dir.keep_changes, protected: &dir.protected }));
    let mut changes: Vec<_> = work
        .chain(layout.visible.iter().map(|path| (path, Change::Show)))
        .chain(layout.hidden.iter().map(|path| (path, Change::Hide)))
        .chain(layout.scratch.iter().map(|path| (path, Change::Scratch(path))))
        .map(|(path, change)| (resolve(path), change))
        .collect();
    changes.sort();
    changes.dedup();
    changes
}

fn show_host() -> io::Result<()> {
    for own in ["/dev", "/proc", "/run", "/tmp"] {
        fs::create_dir(own)?;
    }
    for entry in fs::read_dir(on_host(Path::new("/")))? {
        let path = Path::new("/").join(entry?.file_name());
        if !path.exists() {
            show_new(&path)?;
        }
    }
    Ok(())
}

fn add_processes() -> io::Result<()> {
    mount_new("proc", "/proc", "")?;
    fs::write("/proc/sys/net/ipv4/ip_unprivileged_port_start", "0")?;
    let controls = KERNEL_CONTROLS.map(Path::new);
    controls.into_iter().filter(|path| path.exists()).try_for_each(|path| bind_read_only(path, path))
}

fn add_devices() -> io::Result<()> {
    let dev = Path::new("/dev");
    DEVICES.iter().try_for_each(|name| show_new(&dev.join(name)))?;
    DEVICE_LINKS.iter().try_for_each(|(name, target)| symlink(target, dev.join(name)))?;
    fs::create_dir("/dev/pts")?;
    mount_new("devpts", "/dev/pts", "newinstance,ptmxmode=0666")
}

fn system_files(uid: u32, gid: u32) -> [(&'static str, String); 4] {
    // The first match wins, so a program that asks the user database for its home gets the new one too.
    let others = fs::read_to_string("/etc/passwd").unwrap_or_default();
    [
        ("/etc/resolv.conf", "nameserver 127.0.0.1\n".into()),
        ("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n".into()),
        ("/etc/hosts", format!("127.0.0.1 localhost {HOST_NAME}\n::1 localhost\n")),
        ("/etc/passwd", format!("sandbox:x:{uid}:{gid}::{HOME}:/bin/sh\n{others}")),
    ]
}

/// What has been written or deleted in a throwaway working folder, or written to the copy of a protected file. A
/// folder is listed only if nothing in it is.
pub(crate) fn discarded_changes() -> Vec<PathBuf> {
    // A copy starts with its original's time, which is earlier than that of the folder of copies.
    let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    let copied_at = modified(Path::new(COPIES));
    let is_rewritten = |entry: &DirEntry| entry.file_type().is_file() && modified(entry.path()) >= copied_at;
    let under = |root| WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().flatten();
    let mut changes: Vec<PathBuf> = Vec::new();
    for entry in under(CHANGES).chain(under(COPIES).filter(is_rewritten)) {
        let path = entry.path().strip_prefix(CHANGES).or(entry.path().strip_prefix(COPIES)).unwrap_or(entry.path());
        changes.pop_if(|last| path.starts_with(last));
        changes.push(path.to_owned());
    }
    changes
}
