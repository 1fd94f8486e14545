"""Git repositories with a plugin whose times are stated, not measured, and so never vary."""

import os
import subprocess
from pathlib import Path

import pytest

from harness import EXECUTABLE, SOURCE

# Its one test takes as many microseconds as cost.h says, times the number in the file `factor`.
PLUGIN = r"""
#include <bench/plugin.h>
#include <stdio.h>
#include "cost.h"
static void work(const benchplugin_run* run, void* data) {
  int factor = 1;
  FILE* file = fopen("factor", "r");
  if (file && fscanf(file, "%d", &factor) != 1) factor = 1;
  if (file) fclose(file);
  (void)data;
  for (uint64_t n; (n = benchplugin_next(run));) {
    for (volatile uint64_t i = 0; i < 100 * n; i++) continue;  /* calibration needs real work */
    run->add_time(run->context, n * factor * COST * 1e-6);
  }
}
BENCH_PLUGIN(host) {
  const benchplugin_test test = {sizeof test, "a:work", work, 0, 0, BENCH_TEST_MANUAL_TIME, 1};
  host->add_test(host->context, &test);
}
"""
HEADERS = SOURCE / "plugin_api/include"
MAKEFILE = """build/libtests.so: tests.c include/cost.h
\tmkdir -p build && cc -O2 -shared -fPIC -I$(BENCH_HEADERS) -Iinclude tests.c -o $@
"""


@pytest.fixture(autouse=True)
def own_git_and_cache(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    (tmp_path / "gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n[uploadpack]\nallowFilter = true\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("BENCH_HEADERS", str(HEADERS))
    monkeypatch.setenv("PATH", str(EXECUTABLE.parent), prepend=os.pathsep)


def git(folder, *arguments):
    return subprocess.run(["git", *map(str, arguments)], cwd=folder, check=True, text=True,
                          stdout=subprocess.PIPE).stdout.strip()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def commit(folder, files):
    write(folder, files)
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "change")
    return git(folder, "rev-parse", "HEAD")


def cost(microseconds, file="include/cost.h"):
    return {file: f"#define COST {microseconds}\n"}


def new_repository(name, files):
    git(".", "init", "--quiet", name)
    folder = Path(name).resolve()
    commit(folder, files)
    return folder


def new_project(name="my project"):
    return new_repository(
        name, {"tests.c": PLUGIN, "Makefile": MAKEFILE, ".gitignore": "build\n", **cost(10)})
