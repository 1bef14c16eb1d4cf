//! Tells whether a file is on a network file system.
//!
//! The processes that use a write-ahead log share memory, which two machines cannot do. SQLite refuses such a log on a
//! network file system only on macOS. Elsewhere it goes ahead, and a second machine that opens the file damages it.

use std::path::Path;

use super::fault::Fault;

/// Fails if the file, or else the folder in which it would be made, is known to be on a network file system.
pub(super) fn require_local_disk(path: &Path) -> Result<(), Fault> {
    let place = std::path::absolute(path)?.ancestors().find_map(|place| place.canonicalize().ok());
    place.and_then(|place| network_kind(&place)).map_or(Ok(()), |kind| Err(Fault::OnNetwork(kind)))
}

/// The kind of network file system that holds an existing file. The table of mounts, unlike `statfs`, tells the kinds
/// of FUSE apart.
#[cfg(target_os = "linux")]
fn network_kind(place: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    let device = place.metadata().ok()?.dev();
    let device = format!("{}:{}", rustix::fs::major(device), rustix::fs::minor(device));
    let mounts = std::fs::read("/proc/self/mountinfo").ok()?;
    network_kind_in(&String::from_utf8_lossy(&mounts), &device).map(str::to_owned)
}

/// The kind of network file system that holds an existing file. Windows resolves a mapped drive to its share's path.
#[cfg(not(target_os = "linux"))]
fn network_kind(place: &Path) -> Option<String> {
    use std::path::{Component, Prefix};
    let Component::Prefix(prefix) = place.components().next()? else { return None };
    matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)).then(|| "a Windows share".to_owned())
}

/// The kind of a device's file system in Linux's table of mounts, if it is one that machines share.
///
/// 9p and virtiofs are not counted: they give a sandbox or a virtual machine a folder of the machine that it runs on.
#[cfg(target_os = "linux")]
fn network_kind_in<'a>(mounts: &'a str, device: &str) -> Option<&'a str> {
    const SHARED: &[&str] = &[
        "afs",
        "beegfs",
        "ceph",
        "ceph-fuse",
        "cifs",
        "gcsfuse",
        "gfs2",
        "glusterfs",
        "gpfs",
        "lustre",
        "nfs",
        "nfs4",
        "ocfs2",
        "rclone",
        "s3fs",
        "smb3",
        "sshfs",
    ];
    let mount = mounts.lines().find(|mount| mount.split(' ').nth(2) == Some(device))?;
    let kind = mount.split(' ').skip_while(|&field| field != "-").nth(1)?.trim_start_matches("fuse.");
    SHARED.contains(&kind).then_some(kind)
}

#[cfg(test)]
mod tests {
    #[cfg(target_os = "linux")]
    #[test]
    fn a_mount_is_judged_by_its_device_and_its_kind_alone() {
        let mounts = "29 1 8:1 / /nfs rw,relatime shared:1 - ext4 /dev/sda1 rw\n\
                      41 29 0:52 / /srv/our\\040games rw shared:7 master:2 - nfs4 files:/games rw,vers=4.2\n\
                      42 29 0:5 / /mnt/far rw,nosuid - fuse.sshfs ada@files:/ rw\n\
                      43 29 0:53 / /mnt/private rw - fuse.gocryptfs /home/ada/.private rw\n";
        let kinds = ["8:1", "0:52", "0:5", "0:53", "9:9"].map(|device| super::network_kind_in(mounts, device));
        assert_eq!(kinds, [None, Some("nfs4"), Some("sshfs"), None, None]);
    }
}
