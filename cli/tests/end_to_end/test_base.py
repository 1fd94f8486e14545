"""--base: the working tree against a git revision."""

import json
import os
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
            if file.is_file()}


def builds_of_base(folder, command="true", **options):
    """In how many fresh checkouts one more run builds."""
    outcome = bench("compare", "--base", "HEAD", "times.txt", "--build",
                    f"test -e built || echo fresh; touch built; {command}", cwd=folder, **options)
    return outcome.err.count("fresh\n")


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
    (["--base", "HEAD", "typo.so", "--build", "true", "-q"], "made no typo.so in the working"),
    (["--base", "HEAD", "-q", "new.c", "--build", "true"], "made no new.c in HEAD"),
    (["--base", "HEAD", "tests.c", "--build", "exit 7", "-q"], "tree with exit code 7"),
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


def test_the_cache_goes_by_commit_command_compiler_and_flags(times):
    assert [builds_of_base(times), builds_of_base(times)] == [2, 0]
    assert builds_of_base(times, ":") == 2
    assert builds_of_base(times, env={"CFLAGS": "-O1"}) == 2
    for version in 1, 2:
        Path("wrapper").write_text(f"echo {version}")
        assert builds_of_base(times, env={"CC": f"sh {Path('wrapper').resolve()}"}) == 2
    commit(times, {})
    assert builds_of_base(times) == 2


def test_the_cache_drops_the_least_recently_used(times):
    for number in range(9):
        assert builds_of_base(times, f": {number}") == 2
        assert builds_of_base(times, ": 0") == 0
    assert len(list(Path("cache/bench").glob("*/tree"))) == 16
    assert builds_of_base(times, ": 1") == 2


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_half_built_tree_is_built_anew(times, stop):
    build = 'test ! -e half && touch half && echo half && sleep "$PAUSE"'
    arguments = ["compare", "-q", "--base", "HEAD", "times.txt", "--build", build]
    before = snapshot(times)
    with subprocess.Popen(["env", "PAUSE=60", *COMMAND, *arguments], cwd=times,
                          stderr=subprocess.PIPE) as run:
        assert run.stderr.readline() == b"half\n"
        run.send_signal(getattr(signal, stop))
    assert snapshot(times) == before
    assert "--build failed" in bench(*arguments, cwd=times, env={"PAUSE": "x"}, code=2).err
    assert bench(*arguments, cwd=times, env={"PAUSE": 0}).err == "half\n" * 2


def test_runs_at_once_never_build_in_one_folder(times):
    alone = "test ! -e busy && touch busy && sleep 0.2 && rm busy"
    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(lambda _: builds_of_base(times, alone), range(3))) >= 2


def test_the_base_is_the_fork_point_and_is_named(project):
    fork = git(project, "rev-parse", "HEAD")
    commit(project, cost(90))
    git(project, "checkout", "--quiet", "-b", "topic", fork)
    commit(project, cost(20))
    found = compare(project, *MAKE, base="main")
    assert (found["comparisons"][0]["ratio"], found["base_commit"]) == (pytest.approx(2), fork)
    assert fork[:12] in bench("report", "-", stdin=json.dumps(found)).out


def test_a_file_at_a_revision_is_exactly_that_commit(project):
    git(project, "checkout", "--quiet", "-b", "other/work")
    commit(project, {})
    git(project, "checkout", "--quiet", "main")
    write(project, cost(20))
    found = report("compare", f"{MAKE[2]}@main", f"{MAKE[2]}@other/work:a:*", MAKE[2], *MAKE[:2],
                   "--samples", 2, "--iterations", 1, cwd=project)
    assert [one["ratio"] for one in found["comparisons"]] == pytest.approx([3, 2])
    assert bench("list", "tests.c@HEAD", "--flags", "-Iinclude", cwd=project).out == "a:work\n"


def test_what_git_ignores_reaches_neither_side(project):
    commit(project, {".gitignore": "build\nfactor\n"})
    write(project, {"factor": "5", "build/libtests.so": "left from another build"})
    assert ratio(project, *MAKE) == 1


def test_the_snapshot_follows_the_working_tree_back_and_forth(project):
    write(project, {"factor": "2"})
    assert ratio(project, *MAKE) == 6
    (project / "factor").unlink()
    git(project, "checkout", "include")
    os.utime(project / "include/cost.h", (0, 0))
    assert ratio(project, *MAKE) == 1
    git(project, "update-index", "--assume-unchanged", "include/cost.h")
    write(project, cost(40))
    assert ratio(project, *MAKE) == 4


def test_a_cached_base_is_built_again(project):
    outside = Path("factor").resolve()
    build = "--build", f"make -s && cp '{outside}' factor", MAKE[2]
    for factor in "1", "7":
        outside.write_text(factor)
        assert ratio(project, *build) == 3


def test_a_shallow_clone_with_a_bumped_submodule():
    library = new_repository("library", cost(10, "cost.h"))
    project = new_project()
    git(project, "rm", "-rq", "include")
    git(project, "submodule", "--quiet", "add", "../library", "include")
    commit(project, {})
    commit(library, cost(20, "cost.h"))
    git(project / "include", "pull", "--quiet")
    commit(project, {})
    git(".", "clone", "--quiet", "--depth", 2, "--recurse-submodules", "--shallow-submodules",
        project.as_uri(), "shallow")
    assert ratio("shallow", *MAKE, base="HEAD^") == 2
    git("shallow", "remote", "set-url", "origin", "/moved/away")
    assert ratio("shallow", *SOURCE_OPERAND, base="HEAD^") == 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_a_checkout_of_another_user(project):
    git(project, "tag", "v1")
    git(".", "config", "--global", "safe.directory", project)
    subprocess.run(["chown", "-R", "nobody", project], check=True)
    assert ratio(project, "--build", "git describe --tags && make -s", MAKE[2]) == 3


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
@pytest.mark.parametrize("environment", [{}, {"GIT_LFS_SKIP_SMUDGE": 1}])
def test_both_sides_get_their_large_files(project, environment):
    git(project, "lfs", "install", "--local")
    git(project, "lfs", "track", "factor")
    commit(project, {"factor": "2"})
    commit(project, {"factor": "8"})
    assert ratio(project, *MAKE, base="HEAD^", env=environment) == 4
    write(project, {"factor": "10"})
    assert ratio(project, *MAKE, base="HEAD^", env=environment) == 5


def test_an_edit_counts_although_the_makefile_does_not_know_the_header(project):
    commit(project, {"Makefile": (project / "Makefile").read_text().replace(" include/cost.h", "")})
    for microseconds in 60, 90:
        write(project, cost(microseconds))
        assert ratio(project, *MAKE) == microseconds / 30
