"""The calls that copy files to and from the runner."""

import base64
import os
import stat
import time

# A file system's clock can be this coarse, so a file as young as this may change again and keep its stamp.
YOUNG_NS = 2_000_000_000


def walk(root):
    """Every folder, file and link under `root`, each folder before what it holds."""
    entries, folders = [], [""]
    for folder in folders:
        try:
            names = os.listdir(os.path.join(root, folder))
        except (FileNotFoundError, NotADirectoryError):
            continue
        for name in names:
            path = os.path.join(folder, name)
            try:
                entry = describe(os.path.join(root, path))
            except FileNotFoundError:
                continue
            if entry:
                entries.append({"path": path, **entry})
                if entry["kind"] == "folder":
                    folders.append(path)
    return entries


def describe(path):
    info = os.lstat(path)
    common = {"mode": stat.S_IMODE(info.st_mode), "modified": info.st_mtime}
    if stat.S_ISDIR(info.st_mode):
        return {"kind": "folder", "size": 0, **common}
    if stat.S_ISLNK(info.st_mode):
        return {"kind": "link", "size": 0, "target": os.readlink(path), **common}
    if not stat.S_ISREG(info.st_mode):
        return None
    is_young = time.time_ns() - info.st_ctime_ns < YOUNG_NS
    stamp = None if is_young else f"{info.st_ino} {info.st_size} {info.st_ctime_ns}"
    return {"kind": "file", "size": info.st_size, "stamp": stamp, **common}


def read(path, start, most):
    """A `start` below zero counts from the end. Gives nothing for a file that is not there."""
    try:
        with open(path, "rb") as file:
            file.seek(start if start >= 0 else max(0, os.fstat(file.fileno()).st_size + start))
            return base64.b64encode(file.read(most)).decode()
    except (FileNotFoundError, NotADirectoryError):
        return None


def append(path, data):
    with open(path, "ab") as file:
        file.write(base64.b64decode(data))


def make(path, kind, target):
    """Makes an empty file, a folder or a link, in the place of any file or link."""
    if os.path.islink(path) or os.path.isfile(path):
        os.unlink(path)
    if kind == "link":
        os.symlink(target, path)
    elif kind == "folder":
        os.makedirs(path, exist_ok=True)
    else:
        append(path, "")


def finish(path, mode, modified):
    os.chmod(path, mode)
    os.utime(path, (modified, modified))
