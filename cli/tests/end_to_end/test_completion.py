"""The completions, each in its own shell on a terminal, and the man page."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import bench, posix_only, refusal, sample
from repositories import own_git_and_cache  # noqa: F401
from repositories import new_repository
from saved_suites import result, save

SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source <(bench completion bash)"),
    "zsh": (["zsh", "-fi"],
            "bindkey -e; autoload compinit; compinit -uD; source <(bench completion zsh)"),
    "fish": (["fish", "--no-config", "-i"], "bench completion fish | source"),
}
NAMES = ["space in it", "quote's \"both\"", "run $(touch ran) `touch ran` $HOME!!",
         "ns::f<int, 2>", "back\\slash*[1]{a,b}'", "排序/値"]

# What is typed before Tab, and the last word after it.
CASES = {
    "ch": "check",
    "run --total": "--total-time",
    "run --format mar": "markdown",
    "run --clock=c": "--clock=cpu",
    "run -o nam": "names.json",
    "run --output=nam": "--output=names.json",
    "run nam": "names.json",
    "check --margin 3% names.json as": "as-fast-as",
    "check --base ma": "main",
    "completion z": "zsh",
    "run libplugin.so:bui": "libplugin.so:builder",
    "run libplugin.so --filter bui": "builder",
    "run names.json --exclude=sp": "--exclude=space in it",
    "run names.json:space\\ i": "names.json:space in it",
    "run names.json:ns::": "names.json:ns::f<int, 2>",
    "run ~/libplugin.so:bui": "HOME/libplugin.so:builder",
    "run source.c:x": "source.c:x",
    "run source.c --filter x": "x",
    **{f"run {quote}names.json:{name[:2]}": f"names.json:{name}"
       for name in NAMES for quote in ("", "'", '"')},
    **{f"run names.json --filter {name[:2]}": name for name in NAMES},
}


def type_into(command, lines):
    """Types each line once the one before it has run."""
    import pty
    import select
    ours, theirs = pty.openpty()
    environment = {**os.environ, "HOME": os.getcwd(), "TERM": "xterm", "LC_ALL": "C.UTF-8",
                   "CC": "touch ran --"}
    shell = subprocess.Popen(["setsid", "--ctty", *command], stdin=theirs, stdout=theirs,
                             stderr=theirs, env=environment)
    try:
        for line in lines:
            os.write(ours, f"{line}; echo FINI''SHED\n".encode())
            screen = b""
            while b"FINISHED" not in screen:
                assert select.select([ours], [], [], 30)[0], screen
                screen += os.read(ours, 65536)
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)


@posix_only
@pytest.mark.parametrize("shell", SHELLS)
def test_tab(shell, monkeypatch):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    monkeypatch.chdir(new_repository("here", {"source.c": "void bench_xyz(long n) {}"}))
    shutil.copy(sample("strings"), "libplugin.so")
    save("names.json", [result(name, "a", 1) for name in NAMES])
    command, setup = SHELLS[shell]
    # Ctrl-A and Ctrl-E turn the completed line into the arguments of printf.
    type_into(command, [setup] + [f"bench {typed}\t\x01printf '%s\\n' \x05 >../words{number}"
                                  for number, typed in enumerate(CASES)])
    completed = {typed: Path(f"../words{number}").read_text().splitlines()[-1]
                 for number, typed in enumerate(CASES)}
    assert {typed: word.replace(os.getcwd(), "HOME") for typed, word in completed.items()} == CASES
    assert not Path("ran").exists()


def test_a_name_that_would_steer_the_terminal_is_not_offered():
    save("names.json", [result(name, "a", 1) for name in ("a\x1b[2J", "a\nb", "ab")])
    assert bench("completion", "fish", "--", "bench run names.json:a").out == "names.json:ab\t\n"


def test_an_unknown_shell():
    assert "bash, zsh or fish" in refusal("completion", "csh")


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_man_page_has_all_that_the_help_has():
    page = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"], text=True,
                          input=bench("manual").out, capture_output=True, check=True)
    assert page.stderr == ""
    commands = re.findall(r"^  (\w+)  ", bench("--help").out, re.MULTILINE)
    assert "compare" in commands
    for command in commands:
        flags, examples = bench(command, "--help").out.split("Examples:\n")
        for text in re.findall(r"--[a-z-]+", flags) + examples.splitlines():
            assert text.strip() in page.stdout
