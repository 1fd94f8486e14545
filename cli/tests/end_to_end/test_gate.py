"""A passing check means that the right code was measured, and was not slower."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import (EXECUTABLE, SANITIZED, bench, fixture, posix_only, refusal, report,
                     warning_codes)

QUICK = "--samples", 4, "--iterations", 100, "--clock", "wall"


def saved(name, **tests):
    results = [{"name": test, **(given if isinstance(given, dict) else {"samples_ns": given})}
               for test, given in tests.items()]
    Path(name).write_text(json.dumps({"format": "bench/1", "results": results}))
    return name


def go(name, more=""):
    Path(name).write_text("BenchmarkA-2 100 10 ns/op\nBenchmarkB-2 100 10 ns/op\n" * 5 + more)
    return name


def gate(new, old, *flags, **options):
    return bench("check", new, "as-fast-as", old, *flags, **options)


@pytest.mark.parametrize("lacking", [{"status": "skipped"}, {"samples_ns": []}])
def test_a_test_without_times_is_like_a_missing_one(lacking):
    sides = saved("new", a=[5] * 5, b=lacking), saved("old", a=[5] * 5, b=[5] * 5)
    outcome = gate(*sides, "--allow-undecided", code=2)
    assert "cannot check b" in outcome.err and "1 test not checked" in outcome.out
    assert 'errors="1"' in gate(*sides, "--format", "junit", code=2).out
    gate(*sides, "--allow-missing")


@pytest.mark.parametrize("damage", [
    "BenchmarkB-2 \topened\n 100 90 ns/op\n", "BenchmarkB-2 \t\n 100 90 ns/op\n",
    "log: BenchmarkB-2 100 90 ns/op\n", "--- FAIL: BenchmarkB-2\n"])
def test_a_go_test_that_lost_a_run_does_not_pass_on_the_rest(damage):
    assert "BenchmarkB-2" in gate(go("new", damage), go("old"), code=2).err
    gate("new", "old", "--allow-missing")
    bench("report", "new", "-o", "new.json")
    gate("new.json", "old", code=2)


@pytest.mark.parametrize("end", ["FAIL\n", "panic: no\n", "exit status 2\nFAIL\tpkg\t1s\n"])
def test_a_go_file_that_ends_badly_is_partial(end):
    assert "partial" in gate(go("new", end), go("old"), "--allow-missing", code=2).err


@pytest.mark.skipif(not shutil.which("go"), reason="needs Go")
@posix_only
def test_the_events_of_go_test_are_read():
    Path("go.mod").write_text("module m\n")
    Path("m_test.go").write_text('package m\nimport "testing"\n'
                                 "func BenchmarkA(b *testing.B) { for i := 0; i < b.N; i++ {} }")
    events = subprocess.check_output("go test -json -bench . -count 3 -benchtime 100x".split())
    (result,) = report("report", "-", stdin=events)["results"]
    assert result["name"].startswith("BenchmarkA") and len(result["samples_ns"]) == 3


def test_a_command_that_now_fails_is_not_faster():
    for name, code, time in ("old", 0, 9), ("new", 1, 1), ("newer", 1, 0.5):
        run = {"command": "grep", "times": [time] * 5, "exit_codes": [code] * 5}
        Path(name).write_text(json.dumps({"results": [run]}))
    assert "exit codes" in gate("new", "old", code=2).err
    gate("newer", "new")


def test_only_noise_is_excused():
    others = {f"t{i}": [10] * 4 for i in range(200)}
    old = saved("old", slow=[10] * 4, **others)
    gate(saved("noisy", slow=[8, 13, 9, 12], **others), old, "--allow-undecided")
    gate(saved("new", slow=[17, 19, 21, 23], **others), old, "--allow-undecided", code=3)
    gate(saved("once", slow=[90], **others), old, "--allow-undecided", code=3)


def test_separate_runs_allow_for_drift():
    def verdict(level):
        new = saved("new", t=[level + i for i in range(5)])
        old = saved("old", t=[1000 + i for i in range(5)])
        return report("compare", old, new)["comparisons"][0]["verdict"]
    assert [verdict(level) for level in (800, 930, 1070, 1250)] == [
        "faster", "undecided", "undecided", "slower"]


def test_the_verdict_is_per_unit_where_the_work_differs():
    for name, time, size in ("old", 1000, 4000), ("new", 500, 1000):
        Path(name).write_text(f"BenchmarkA 9 {time} ns/op {size / time * 1e3} MB/s\n" * 5)
    found = report("check", "new", "as-fast-as", "old", code=1)
    (comparison,) = found["comparisons"]
    assert (comparison["ratio"], comparison["unit"]) == (pytest.approx(2), "bytes")
    assert "per byte" in bench("check", "-", stdin=json.dumps(found), code=1).out


@posix_only
@pytest.mark.parametrize("body", ["run.pause();", "if (!done++) run.pause();",
                                  "run.pause(); run.pause(); run.resume();"])
def test_a_misused_pause_fails_the_test(body):
    Path("t.cpp").write_text("#include <bench/bench.hpp>\n"
                             f"BENCH(t) {{ long done = 0; for (auto _ : run) {{ {body} }} }}")
    (result,) = report("run", "t.cpp", "--iterations", 9, code=2)["results"]
    assert "resume it" in result["message"]


@posix_only
def test_a_pause_that_is_never_resumed_fails_a_c_test_too():
    Path("t.c").write_text("""
        #include <bench/plugin.h>
        static void t(const benchplugin_run* run, void* data) {
          for (uint64_t n; (n = benchplugin_next(run));) {
            run->pause(run->context);
            for (n *= 99; n--;) BENCH_KEEP(n);
          }
        }
        BENCH_PLUGIN(host) { benchplugin_add(host, "t", t, 0); }""")
    assert "never resumed" in report("run", "t.c", code=2)["results"][0]["message"]


@posix_only
def test_a_check_refuses_one_unoptimised_side():
    Path("t.c").write_text("""
        #include <bench/plugin.h>
        static void t(const benchplugin_run* run, void* data) {
          for (uint64_t n; (n = benchplugin_next(run));) for (n *= 999; n--;) BENCH_KEEP(n);
        }
        BENCH_PLUGIN(host) { benchplugin_add(host, "t", t, 0); }""")
    bench("build", "t.c", "-o", "new.so")
    bench("build", "t.c", "-o", "old.so", "--flags", "-O0")
    assert "only old.so was built without" in gate("new.so", "old.so", *QUICK, "--allow-missing",
                                                   code=2).err


def build_with_library(folder, steps, caller="work()", link="", name="work"):
    Path(folder, "lib").mkdir(parents=True)
    Path("work.c").write_text(
        f"long {name}() {{ for (volatile int i = 0; i < {steps}; ++i) {{}} return 0; }}")
    Path("t.c").write_text(f"""
        #include <dlfcn.h>
        extern char** environ;
        long {name}();
        void bench_t(unsigned long n) {{ while (n-- && *environ) {caller}; }}""")
    cc = "cc -w -O2 -fno-builtin -shared -fPIC".split()
    subprocess.run([*cc, "work.c", "-o", f"{folder}/lib/libwork.so"], check=True)
    subprocess.run([*cc, "t.c", "-o", f"{folder}/t.so", f"-L{folder}/lib", *link.split()],
                   check=True)
    return f"{folder}/t.so"


@posix_only
def test_a_library_path_that_overrides_one_side_is_refused():
    link = "-lwork -Wl,-rpath,$ORIGIN/lib"
    sides = build_with_library("new", 9000, link=link), build_with_library("old", 900, link=link)
    gate(*sides, *QUICK, "--rule", "mean", code=1)
    for folder in "old/lib", "new/lib", shutil.copytree("old/lib", "installed"):
        assert "in place of its own" in refusal("check", sides[0], "as-fast-as", sides[1], env={
            "LD_LIBRARY_PATH": Path(folder).resolve()})


@posix_only
def test_a_library_that_a_test_loads_itself_is_known_too():
    caller = f'((long (*)())dlsym(dlopen("{os.getcwd()}/old/lib/libwork.so", 2), "work"))()'
    sides = build_with_library("new", 9000, caller), build_with_library("old", 900, caller)
    assert "in place of its own" in refusal("check", sides[0], "as-fast-as", sides[1], *QUICK)


@posix_only
@pytest.mark.skipif(SANITIZED, reason="the sanitizer's functions must come first")
@pytest.mark.parametrize("name", ["atol", "send"])
def test_a_library_wins_over_the_c_library(name):
    link = "-lwork -Wl,-rpath,$ORIGIN/lib"
    sides = [build_with_library(folder, steps, f'{name}("1")', link, name)
             for folder, steps in (("old", 1000), ("new", 100_000))]
    assert report("compare", *sides, *QUICK)["comparisons"][0]["ratio"] > 5


def test_identical_sides_are_said_to_be_so():
    services = fixture("host_services")
    copy = shutil.copy(services, "copy" + services.suffix)
    table = bench("compare", f"{services}:one", f"{copy}:one", *QUICK).out
    assert "same to the byte" in table.splitlines()[0]
    found = report("compare", f"{services}:one", f"{copy}:bounded", *QUICK)
    assert not found["identical_sides"] and warning_codes(found) == []


@posix_only
@pytest.mark.skipif(SANITIZED, reason="the sanitizer's allocator must come first")
def test_odd_paths_of_ours_and_of_an_allocator():
    Path("a=b c").mkdir()
    Path("own.c").write_text("void* __libc_malloc(unsigned long);\n"
                             "void* malloc(unsigned long size) { return __libc_malloc(size); }")
    Path("t.c").write_text("#include <stdlib.h>\nvoid bench_t(unsigned long n) {"
                           "  while (n--) { void* volatile block = malloc(8); free(block); } }")
    bench("build", "own.c", "-o", "a=b c/libown.so")
    bench("build", "t.c", "-o", "a=b c/t.so", "--flags", "'-La=b c' -lown -Wl,-rpath,$ORIGIN")
    subprocess.run([shutil.copy(EXECUTABLE, "a=b c"), "run", "a=b c/t.so", "--iterations", "999"],
                   check=True)
