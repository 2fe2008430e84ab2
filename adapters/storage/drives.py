"""Telling whether a file is on a network drive, where SQLite's locks and write-ahead log are not safe."""

from pathlib import Path

import psutil

# As Linux and macOS name them. Windows instead marks a drive as "remote".
_NETWORK_FILE_SYSTEMS = frozenset(
    {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav", "davfs", "9p", "ceph", "lustre"}
    | {"fuse.sshfs", "fuse.glusterfs", "fuse.rclone", "fuse.s3fs", "fuse.gcsfuse", "fuse.gvfsd-fuse"}
)


def is_on_network(path: Path) -> bool:
    path = path.resolve()
    if path.drive.startswith("\\\\"):  # a Windows share, to which a mapped drive also resolves
        return True
    mounts = [mount for mount in psutil.disk_partitions(all=True) if path.is_relative_to(mount.mountpoint)]
    if not mounts:
        return False
    # The deepest mount holds the file. Of two at one place, the later hides the earlier.
    mount = max(reversed(mounts), key=lambda mount: len(mount.mountpoint))
    return mount.fstype.lower() in _NETWORK_FILE_SYSTEMS or "remote" in mount.opts.split(",")
