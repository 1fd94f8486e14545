"""Runs the built `bench` for the end-to-end tests. CTest says where it is."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
EXECUTABLE = Path(os.environ["BENCH_EXECUTABLE"])
BUILD = EXECUTABLE.parent
COMMAND = [*os.environ.get("BENCH_EMULATOR", "").split(), str(EXECUTABLE)]
WINDOWS = EXECUTABLE.suffix == ".exe"
SANITIZED = b"__asan_" in EXECUTABLE.read_bytes()

posix_only = pytest.mark.skipif(WINDOWS, reason="needs a POSIX system")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        def refuse(token):
            raise ValueError(f"{token} is not strict JSON")
        return json.loads(self.out, parse_constant=refuse)


def bench(*arguments, code=0, stdin=b"", env=None, cwd=None):
    """Runs it, and checks the exit code unless that is None."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, cwd=cwd, timeout=120,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}})
    outcome = Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert code in (None, outcome.code), f"exit {outcome.code}\n{outcome.out}{outcome.err}"
    return outcome


def report(command, *arguments, **options):
    """The JSON report of a command."""
    return bench(command, "--format", "json", *arguments, **options).json


def refusal(*arguments, **options):
    """The one line with which bad input is refused."""
    outcome = bench(*arguments, code=2, **options)
    assert outcome.out == "" and outcome.err.count("\n") == 1, outcome
    return outcome.err


def timeout_for(fault):
    """Only a hang gets a short one, which a busy machine could otherwise reach."""
    return ["--timeout", "3s" if WINDOWS else "1s"] if fault in ("hang", "hung") else []


def warning_codes(item):
    return [warning["code"] for warning in item["warnings"]]


def _library(folder, name):
    return BUILD / folder / (f"{name}.dll" if WINDOWS else f"lib{name}.so")


def sample(name):
    return _library("sample_plugins", name)


def fixture(name):
    return _library("cli/tests/fixtures", name)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
