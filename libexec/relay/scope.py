"""A folder and the processes that go with it, as in src/process/scope.ts, with the same janitor."""

import os
import subprocess

JANITOR = os.path.join(os.path.dirname(__file__), "janitor.sh")


def stat_of(pid):
    """The fields after a process's name, or nothing for one that has ended."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b") ")[2].decode().split()
    except OSError:
        return None
    return None if not fields or fields[0] == "Z" else {"session": int(fields[3]), "started": fields[19]}


def variable_of(pid, name):
    try:
        with open(f"/proc/{pid}/environ", "rb") as file:
            entries = os.fsdecode(file.read()).split("\0")
    except OSError:
        return None
    return next((entry[len(name) + 1:] for entry in entries if entry.startswith(name + "=")), None)


def all_processes():
    stats = {int(name): stat_of(name) for name in os.listdir("/proc") if name.isdigit()}
    return {pid: stat for pid, stat in stats.items() if stat}


class Scope:
    def __init__(self, folder, held=()):
        """The janitor keeps the `held` descriptors open until it has done."""
        self.folder = folder
        self._mark = "CUESTEP_SCOPE_" + folder[-8:]
        self._janitor = subprocess.Popen(
            ["/bin/sh", JANITOR, folder, self._mark + "=1"],
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            start_new_session=True, pass_fds=held,
        )

    def path(self, name):
        return os.path.join(self.folder, name)

    def spawn(self, command, env, **options):
        child = subprocess.Popen(command, env={**env, self._mark: "1"}, start_new_session=True, **options)
        self.record(child.pid)
        return child

    def record(self, session):
        """Lists a session's members, by which the janitor knows it after its leader has gone."""
        with open(self.path("processes"), "a") as file:
            for pid, stat in all_processes().items():
                if stat["session"] == session:
                    file.write(f"{pid} {stat['started']}\n")

    def close(self):
        self._janitor.stdin.close()
        self._janitor.wait()
