"""--base: the working tree against a git revision."""

import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import COMMAND, bench, posix_only, refusal, report
from repositories import own_git_and_cache  # noqa: F401
from repositories import commit, cost, git, new_project, new_repository, write

pytestmark = posix_only

MAKE = ("--build", "make -s", "build/libtests.so")
SOURCE_OPERAND = ("tests.c", "--flags", "-Iinclude")


@pytest.fixture
def project():
    """Its working tree is three times as slow as its one commit."""
    folder = new_project()
    write(folder, cost(30))
    return folder


@pytest.fixture
def times():
    """Recorded times stand in for a plugin where the cache is the subject."""
    return new_repository("times", {"times.txt": "1\n2\n3\n"})


def compare(folder, *arguments, base="HEAD", **options):
    return report("compare", "--base", base, "--samples", 2, "--iterations", 1, "--clock", "wall",
                  *arguments, cwd=folder, **options)


def ratio(*arguments, **options):
    (comparison,) = compare(*arguments, **options)["comparisons"]
    return round(comparison["ratio"], 3)


def snapshot(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.rglob("*")
            if file.is_file() and file.parent.name != "build"}


def builds_of_base(folder, command="true", **options):
    """How many times one more run builds the base."""
    outcome = bench("compare", "--base", "HEAD", "times.txt", "--build",
                    f'echo "built $PWD"; {command}', cwd=folder, **options)
    return outcome.err.count(f"built {Path('cache').resolve()}")


def test_check_fails_on_a_slow_change_and_touches_nothing(project):
    git(project, "add", "include")
    write(project, {"notes": "untracked"})
    before = snapshot(project)
    bench("check", "--base", "main", *MAKE, cwd=project, code=1)
    assert snapshot(project) == before

    write(project, cost(5))  # the plugin that is there is now stale
    bench("check", "--base", "main", *MAKE, cwd=project)
    bench("check", "--base", "main", *MAKE, "faster-than", cwd=project)


def test_flags_and_workers_stay_in_their_own_tree(project):
    assert ratio(project, *SOURCE_OPERAND) == 3
    write(project, {"factor": "2"})
    assert ratio(project, *SOURCE_OPERAND) == 6


def test_from_a_subfolder_that_the_base_lacks_with_a_pattern_and_an_absolute_path(project):
    (project / "new").mkdir()
    Path("link").symlink_to(project)
    operand = f"{Path('link').absolute()}/build/libtests.so:a:w*"
    result = compare(project / "new", "--build", "make -s -C ..", operand)
    assert [one["operand"] for one in result["results"]] == [
        "../build/libtests.so@HEAD", "../build/libtests.so"]
    assert result["comparisons"][0]["ratio"] == pytest.approx(3)
    assert str(project.parent) not in str(result)


def test_a_tracked_plugin_needs_no_build(project):
    subprocess.run(["make", "-s"], cwd=project, check=True)
    shutil.copy(project / "build/libtests.so", project / "best.so")
    commit(project, {})
    assert ratio(project, "best.so") == 1


def test_a_hook_in_a_linked_worktree(project):
    linked = Path("linked").resolve()
    git(project, "worktree", "add", "--quiet", linked)
    hook = project / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\ncd include && bench check --base HEAD ../build/libtests.so "
                    "--build 'git describe --always --dirty && make -s -C ..'\n")
    hook.chmod(0o755)
    write(linked, cost(30))
    refused = subprocess.run(["git", "commit", "-am", "slow"], cwd=linked, capture_output=True)
    assert refused.returncode != 0 and b"slower" in refused.stderr

    write(linked, cost(5))
    git(linked, "commit", "-am", "fast")
    assert git(linked, "show", "HEAD:include/cost.h") == "#define COST 5"
    assert git(linked, "status", "--short") == ""
    assert len(git(project, "worktree", "list").splitlines()) == 2


def test_submodules_come_from_the_clone_and_else_from_their_address():
    inner = new_repository("inner", cost(10, "cost.h"))
    library = new_repository("library", {"cost.h": '#include "inner/cost.h"\n'})
    git(library, "submodule", "--quiet", "add", "../inner")
    commit(library, {})
    project = new_project()
    git(project, "rm", "-rq", "include")
    git(project, "submodule", "--quiet", "add", "--name", "the.library", "../library", "include")
    git(project, "submodule", "--quiet", "add", "../inner", "unused")
    git(project, "submodule", "--quiet", "update", "--init", "--recursive")
    commit(project, {})
    git(project, "submodule", "--quiet", "deinit", "--force", "unused")
    shutil.rmtree(project / ".git/modules/unused")
    commit(project / "include/inner", cost(40, "cost.h"))

    inner.rename("away")
    before = snapshot(project)
    assert ratio(project, *SOURCE_OPERAND) == 4
    assert snapshot(project) == before

    Path("away").rename(inner)
    git(project, "rm", "-qf", "include")
    shutil.rmtree(project / ".git/modules")
    write(project, cost(20))
    assert ratio(project, *SOURCE_OPERAND) == 2


def test_shallow_partial_and_sparse_clones(project):
    git(project, "tag", "v1")
    commit(project, {})
    git(".", "clone", "--quiet", "--depth", 1, project.as_uri(), "shallow")
    assert "git fetch --unshallow" in refusal("check", "--base", "HEAD~", *MAKE, cwd="shallow")
    assert ratio("shallow", *MAKE) == 1

    git(".", "clone", "--quiet", "--filter=blob:none", "--sparse", project.as_uri(), "partial")
    write(Path("partial"), cost(20))
    assert ratio("partial", "--build", "git describe --tags && make -s", MAKE[2], base="v1") == 2


@pytest.mark.parametrize("arguments, cause", [
    (["--base", "nothing", "tests.c"], "no commit 'nothing'"),
    (["--base=--all", "tests.c"], "no commit '--all'"),
    (["--base", "HEAD", "build/libtests.so"], "--build make"),
    (["--base", "HEAD", "tests.c", "tests.c"], "one operand"),
    (["--base", "HEAD", "../gitconfig"], "not in the working tree"),
    (["--base", "HEAD", "new.c"], "HEAD has no new.c"),
    (["--base", "HEAD", "typo.so", "--build", "true"], "no such file: typo.so"),
    (["--base", "HEAD", "-q", "new.c", "--build", "true"], "made no new.c at HEAD"),
    (["--base", "HEAD", "tests.c", "--build", "exit 7"], "in the working tree with exit code 7"),
    (["--base", "HEAD", "tests.c", "--flags", "'-I{}/include'"], "make the path relative"),
    (["--base", "HEAD", "tests.c", "--flags", "'-isystem{}/include'"], "make the path relative"),
    (["--base", "HEAD", "tests.c", "--build", "make -C '{}'"], "make the path relative"),
])
def test_refusals(project, arguments, cause):
    write(project, {"new.c": ""})
    assert cause in refusal("compare", *(word.format(project) for word in arguments), cwd=project)


def test_an_absolute_path_among_quoted_flags(times):
    assert "make the path relative" in refusal(
        "compare", "--base", "HEAD", "times.txt", "--build", f"make CFLAGS='-g -I{times} -O2'",
        cwd=times)


def test_an_absolute_path_in_the_environment_or_under_home(times):
    arguments = "compare", "--base", "HEAD", "times.txt", "--build"
    for name, value in ("CFLAGS", f"-g '-I{times}'"), ("CPATH", f"/usr/include:{times}"):
        assert f"{name} names" in refusal(*arguments, "true", cwd=times, env={name: value})
    bench(*arguments, "true", cwd=times, env={"CFLAGS": f"'-ffile-prefix-map={times}=.'"})
    assert "--build names" in refusal(*arguments, f"cc -I '~/{times.name}'", cwd=times,
                                      env={"HOME": times.parent})


def test_a_test_is_not_held_against_one_that_it_replaced():
    folder = new_repository("suite", {"times.txt": "BenchmarkOld 1 9 ns/op\n" * 5})
    write(folder, {"times.txt": "BenchmarkNew 1 1 ns/op\n" * 5})
    assert "none of the selected tests" in refusal("check", "--base", "HEAD", "times.txt",
                                                   cwd=folder)


def test_outside_a_repository():
    assert "needs a git working tree" in bench("check", "--base", "main", "a.c", code=2).err


def test_the_cache_goes_by_commit_command_and_compiler_flags(times):
    assert [builds_of_base(times), builds_of_base(times)] == [1, 0]
    assert builds_of_base(times, ":") == 1
    assert builds_of_base(times, env={"CFLAGS": "-O1"}) == 1
    commit(times, {})
    assert builds_of_base(times) == 1


def test_the_cache_drops_the_least_recently_used(times):
    for number in range(9):
        assert builds_of_base(times, f": {number}") == 1
        assert builds_of_base(times, ": 0") == 0
    assert len(list(Path("cache/bench").glob("*/tree"))) == 8
    assert builds_of_base(times, ": 1") == 1


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_half_built_base_is_built_again(times, stop):
    write(times, {"done": ""})
    build = 'test -e done || { test ! -e half && touch half && echo half && sleep "$PAUSE"; }'
    arguments = ["compare", "-q", "--base", "HEAD", "times.txt", "--build", build]
    before = snapshot(times)
    with subprocess.Popen(["env", "PAUSE=60", *COMMAND, *arguments], cwd=times,
                          stderr=subprocess.PIPE) as run:
        assert run.stderr.readline() == b"half\n"
        run.send_signal(getattr(signal, stop))
    assert snapshot(times) == before
    assert "failed at HEAD" in bench(*arguments, cwd=times, env={"PAUSE": "x"}, code=2).err
    assert bench(*arguments, cwd=times, env={"PAUSE": 0}).err == "half\n"


def test_runs_at_once_share_one_build(times):
    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(lambda _: builds_of_base(times, "sleep 0.1"), range(3))) == 1
