"""Allocations, hardware counters, the system's figures and the record of the machine."""

import getpass
import json
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from harness import SANITIZED, WINDOWS, bench, fixture, posix_only, refusal, report, warning_codes

ALLOCATING = fixture("allocating")
DEMANDING = fixture("demanding_posix")

sees_allocations = pytest.mark.skipif(WINDOWS or SANITIZED, reason="cannot count allocations")
needs_rust = pytest.mark.skipif(not shutil.which("rustc"), reason="needs rustc")


def detailed(operand, *flags, iterations=200):
    return report("run", operand, "--iterations", iterations, "--details", *flags)["results"]


def notes(saved, code):
    items = [saved, *saved["results"]]
    return {w["message"] for item in items for w in item["warnings"] if w["code"] == code}


def allocations(result):
    return result["metrics"].get("allocations")


@sees_allocations
def test_known_allocations_read_exactly():
    results = detailed(f"{ALLOCATING}:*_[0-9]")
    assert len(results) == 19
    for result in results:
        count = int(result["name"][-1])
        size = 64 if "aligned" in result["name"] else 24
        assert allocations(result) == count, result["name"]
        assert result["metrics"]["allocated_bytes"] == count * size, result["name"]


@sees_allocations
def test_a_comparison_shows_a_change_in_allocations_unasked():
    text = bench("compare", f"{ALLOCATING}:malloc_1", f"{ALLOCATING}:malloc_3",
                 "--max-time", "100ms").out
    assert "1 → 3" in text and "24 B → 72 B" in text


@pytest.mark.parametrize("flags", [("--iterations", 1000), ("--samples", 2, "--max-time", "20ms")])
def test_methods_that_promise_exact_calls_count_nothing_unasked(flags):
    saved = report("compare", f"{ALLOCATING}:malloc_1", f"{ALLOCATING}:malloc_3", *flags)
    assert [allocations(result) for result in saved["results"]] == [None, None]


@sees_allocations
@pytest.mark.parametrize("subject, baseline, code", [
    ("new_3", "malloc_3", 0), ("malloc_1", "malloc_3", 0), ("malloc_3", "malloc_1", 1),
    ("malloc_1", "nothing_0", 1), ("nothing_0", "first_and_each_call_0", 0)])
def test_allocations_are_a_gate(subject, baseline, code):
    bench("check", f"{ALLOCATING}:{subject}", "as-fast-as", f"{ALLOCATING}:{baseline}",
          "--metric", "allocations", "--samples", 1, "--max-time", "10ms", code=code)


@sees_allocations
def test_allocations_that_depend_on_the_seed_are_the_same_each_time():
    test = f"{ALLOCATING}:random"
    figures = {allocations(result) for _ in range(2) for result in report(
        "compare", test, test, "--metric", "allocations", "--max-time", "10ms")["results"]}
    assert len(figures) == 1 and figures.pop() == pytest.approx(1.5, abs=0.2)


@sees_allocations
def test_the_gate_sees_a_rare_allocation_and_not_a_cache_that_fills_once():
    Path("rare.c").write_text("""
        #include <stdlib.h>
        static unsigned long made;
        #define TEST(name, when) void bench_##name(unsigned long n) { \\
          while (n--) if (++made, when) { void* volatile block = malloc(8); free(block); } }
        TEST(rare, made % 4096 == 0) TEST(early, made < 1000)""")
    rare, early = report("compare", "rare.c", "--metric", "allocations", "--samples", 1,
                         "--max-time", "10ms")["results"]
    assert (allocations(rare), allocations(early)) == (1 / 4096, 0)


POOL = "static char pool[64]; static void* volatile kept;\n"
LOOP = "void bench_it(unsigned long n) { while (n--) kept = %s; }\n"


@sees_allocations
@pytest.mark.parametrize("name, source, reason", [
    ("own.c", POOL + "__attribute__((noinline)) void* malloc(unsigned long n) { return pool + n; }"
     + LOOP % "malloc(8)", "its own malloc"),
    ("hidden.c", POOL + '__attribute__((noinline, visibility("hidden")))'
     "void* malloc(unsigned long n) { return pool + n; }" + LOOP % "malloc(8)", "its own malloc"),
    ("linked.c", POOL + "void* mi_malloc(unsigned long n) { return pool + n; }"
     + LOOP % "mi_malloc(8)", "mimalloc"),
    ("own.cpp", POOL + "void* operator new(unsigned long) { return pool; }"
     'extern "C" ' + LOOP % "new int", "its own operator new"),
])
def test_an_unseen_allocator_is_unknown_and_the_test_still_passes(name, source, reason):
    Path(name).write_text(source)
    saved = report("run", name, "--iterations", 200, "--details")
    assert saved["results"][0]["status"] == "ok" and allocations(saved["results"][0]) is None
    [message] = notes(saved, "no_allocations")
    assert reason in message and "/" not in message


@sees_allocations
@pytest.mark.parametrize("flags", ["-static-libstdc++", "-fno-plt -Wl,-z,now,-z,relro -s"])
def test_other_ways_of_linking_are_counted(flags):
    Path("linked.cpp").write_text(
        'static int* volatile kept; extern "C" void bench_it(unsigned long n) {'
        "  while (n--) { kept = new int; delete kept; } }")
    assert allocations(detailed("linked.cpp", f"--flags={flags}")[0]) == 1


RUST = """
#[no_mangle]
pub extern "C" fn bench_boxed(n: u64) {
    for i in 0..n { unsafe { std::ptr::read_volatile(&&*Box::new(i)); } }
}
"""
RUST_ALLOCATOR = "#[global_allocator] static A: std::alloc::System = std::alloc::System;"


@sees_allocations
@needs_rust
@pytest.mark.parametrize("more, expected", [("", 1), (RUST_ALLOCATOR, None)])
def test_rust(more, expected):
    Path("boxed.rs").write_text(RUST + more)
    subprocess.run(["rustc", "-O", "--crate-type", "cdylib", "boxed.rs"], check=True)
    [result] = detailed("libboxed.so")
    assert allocations(result) == expected
    assert ("no_allocations" in warning_codes(result)) == (expected is None)


@pytest.mark.skipif(not (WINDOWS or SANITIZED), reason="can count allocations")
def test_a_host_that_cannot_count_allocations_says_so():
    test = f"{ALLOCATING}:new_1"
    saved = report("run", test, "--iterations", 200, "--details")
    assert allocations(saved["results"][0]) is None and notes(saved, "no_allocations")
    assert "allocations are unknown" in refusal("compare", test, test, "--metric", "allocations")


def test_hardware_counters_are_real_or_their_absence_is_explained_once():
    tests = f"{ALLOCATING}:malloc_*"
    one, three = (result["metrics"].get("instructions") for result in detailed(tests))
    if one is not None:
        assert three / one == pytest.approx(3, rel=0.2)
        return
    text = bench("run", tests, "--iterations", 200, "--details").out
    assert text.count("hardware counters are unknown") == 1 and "instructions" not in text


@posix_only
def test_the_system_tells_of_memory_faults_and_switches():
    spin, faults, sleep, large = (detailed(f"{DEMANDING}:{name}")[0]["metrics"]
                                  for name in ("spin", "four_faults", "sleep", "large"))
    assert spin["page_faults"] < 0.5 and 4 <= faults["page_faults"] < 6
    assert spin["context_switches"] < 0.5 and sleep["context_switches"] == pytest.approx(1, abs=0.3)
    assert 55e6 < large["peak_memory_bytes"] - spin["peak_memory_bytes"] < 80e6


def test_a_saved_result_describes_the_machine_and_names_nobody():
    shutil.copy(ALLOCATING, "copy" + ALLOCATING.suffix)
    copy = Path("copy" + ALLOCATING.suffix).resolve()
    text = bench("compare", f"{ALLOCATING}:malloc_1", f"{copy}:malloc_3", "--details",
                 "--samples", 2, "--iterations", 100, "--format", "json").out
    saved = json.loads(text)
    assert {"os", "architecture", "cores"} <= saved["machine"].keys()
    first, second = (result["plugin_hash"] for result in saved["results"])
    assert first == second != ""
    words = set(re.findall(r"[\w.-]+", text))
    assert not words & {socket.gethostname(), getpass.getuser(), copy.parent.name}
    assert not re.search(r'[" :]/\w', text)


def test_results_from_different_machines_say_so():
    saved = report("run", f"{ALLOCATING}:malloc_1", "--samples", 2, "--iterations", 100)
    Path("here.json").write_text(json.dumps(saved))
    saved["machine"]["cores"] += 1
    Path("there.json").write_text(json.dumps(saved))
    assert "different machines" in bench("compare", "here.json", "there.json").out
    assert "different machines" not in bench("compare", "here.json", "here.json").out
