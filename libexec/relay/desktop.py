"""The calls that take a turn on the desktop, and start and stop programs on it."""

import fcntl
import os
import shutil
import signal
import subprocess
import tempfile
import time

import display
from scope import Scope, all_processes, variable_of

APP_MARK = "CUESTEP_APP"


class Desktop:
    def __init__(self, own):
        """`own` ends with the relay. The app's scope can be kept for a later run."""
        self._own = own
        self._scope = None
        self._turn = None
        self._children = {}

    def take_turn(self):
        """False while another run has the display. The locked file also names the scope that was kept."""
        display.connect().close()
        name = f"cuestep-{os.getuid()}-{'-'.join(display.address())}.lock"
        turn = os.open(os.path.join(tempfile.gettempdir(), name), os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        if os.fstat(turn).st_uid != os.getuid():
            raise OSError(f"{name} in its temporary folder is another user's")
        try:
            fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(turn)
            return False
        self._turn = turn
        return True

    def _kept(self):
        folder = os.fsdecode(os.pread(self._turn, 4096, 0))
        return folder if folder and os.path.exists(os.path.join(folder, "keep")) else None

    def stop_kept(self):
        folder = self._kept()
        if folder:
            os.unlink(os.path.join(folder, "keep"))
            Scope(folder, [self._turn]).close()
        return folder is not None

    def open(self):
        kept = self._kept()
        self._scope = Scope(kept or tempfile.mkdtemp(prefix="cuestep-"), [self._turn])
        for name in ("home", "run", "tmp"):
            os.makedirs(self._scope.path(name), mode=0o700, exist_ok=True)
        return {
            "folder": self._scope.folder,
            "scratch": self._own.folder,
            "wasKept": kept is not None,
            "env": {**os.environ, "XAUTHORITY": display.authority_file()},
            "cookie": display.cookie(),
            "uid": os.getuid(),
        }

    def start_bus(self, env, args=None):
        """The address of a bus of the app's own, by default a session bus. Nothing where there is no dbus-daemon."""
        if not shutil.which("dbus-daemon"):
            return None
        address = "--address=unix:abstract=cuestep-" + os.urandom(8).hex()
        command = ["dbus-daemon", "--nofork", "--nopidfile", "--print-address", *(args or ["--session", address])]
        bus = self._scope.spawn(
            command, env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        return bus.stdout.readline().decode().strip() or None

    def start_app(self, command, env, cwd):
        """Gives the reason if it cannot."""
        program = command[0]
        if not shutil.which(program, path=env.get("PATH", "")):
            if "/" not in program:
                return "is not on the PATH"
            return "is not an executable file" if os.path.exists(program) else "does not exist"
        cwd = env["HOME"] + cwd[1:] if cwd.startswith("~") else cwd
        cwd = cwd if os.path.isdir(cwd) else env["HOME"]
        env = {**env, "PWD": cwd, APP_MARK: self._scope.folder}
        with open(self._scope.path("app.stdout"), "ab") as out, open(self._scope.path("app.stderr"), "ab") as err:
            try:
                self._children["app"] = self._scope.spawn(
                    command, env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err
                )
            except OSError as error:
                is_missing = isinstance(error, FileNotFoundError)
                return "lacks its interpreter or loader" if is_missing else f"is refused ({error.strerror})"
        return None

    def app_pids(self):
        leader = getattr(self._children.get("app"), "pid", None)
        return [
            pid for pid, stat in all_processes().items()
            if stat["session"] == leader or variable_of(pid, APP_MARK) == self._scope.folder
        ]

    def app_is_running(self):
        return bool(self.app_pids())

    def kill_app(self, name):
        for pid in self.app_pids():
            try:
                os.kill(pid, signal.Signals[name])
            except OSError:
                pass

    def home_of(self, pid):
        return variable_of(pid, "HOME")

    def start_recorder(self, command, log):
        if not shutil.which(command[0]):
            raise OSError(f"{command[0]} is not installed there")
        with open(log, "wb") as err:
            self._children["recorder"] = self._own.spawn(
                command, os.environ, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=err, bufsize=0
            )

    def stop_recorder(self):
        self._children["recorder"].communicate(b"q")

    def wait(self, name):
        child = self._children[name]
        code = child.wait()
        if name == "app" and os.path.isdir(self._scope.folder):
            self._scope.record(child.pid)
        return {"code": code, "signal": None} if code >= 0 else {"code": None, "signal": signal.Signals(-code).name}

    def now(self):
        return time.time()

    def close(self, keep):
        if self._scope:
            with open(self._scope.path("keep"), "w"):
                os.ftruncate(self._turn, 0)
                os.pwrite(self._turn, os.fsencode(self._scope.folder), 0)
            if not keep:
                os.unlink(self._scope.path("keep"))
            self._scope.close()
        if self._turn is not None:
            os.close(self._turn)
