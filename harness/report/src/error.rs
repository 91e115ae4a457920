use std::io;
use std::path::PathBuf;

/// Why results or a baseline could not be read, combined or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0:?} is not a shard: write I/N with I from 1 to N, such as 2/4")]
    BadShard(String),
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("azconform did not write {}, and will not replace it: move it, or choose another --out", .0.display())]
    Foreign(PathBuf),
    #[error("{}: {cause}", path.display())]
    BadFile { path: PathBuf, cause: String },
    #[error("cannot merge: {0}")]
    Merge(String),
    #[error("cannot compare the two runs: {0}")]
    Diff(String),
    #[error("{first} and {second} share one baseline entry but differ on {case}: update the baseline with one of them")]
    VersionsDisagree { first: String, second: String, case: String },
    #[error("the baseline's entry for {case} is about {other}: rename one scenario, or give each folder a baseline")]
    SharedId { case: String, other: String },
    #[error("the baseline changed during the run, and is no longer valid\n{0}")]
    BadBaseline(#[from] Box<azconform_spec::BadFile>),
}
