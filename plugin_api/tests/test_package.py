"""The installed package, after the installation has been moved."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, bench
from plugins import HERE, needs

pytestmark = needs("cmake")


def run(*command, code=0, env=None):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                          env={**os.environ, **(env or {})})
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run("cmake", "--install", BUILD, "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved away")


def installed(prefix, name):
    [file] = prefix.rglob(name)
    return file


def build(project, *settings):
    run("cmake", "-S", HERE / project, "-B", ".", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *settings)
    run("cmake", "--build", ".")


def test_ctest_passes_one_check_and_fails_another(prefix):
    build("consumer", f"-DCMAKE_PREFIX_PATH={prefix}")
    output = run("ctest", "-L", "bench", "--output-on-failure", code=8)
    assert re.search(r"true_claim \.+ +Passed", output)
    assert re.search(r"false_claim \.+\*+Failed", output) and "much was NOT" in output
    assert Path("compile_commands.json").read_text().count("-fno-semantic-interposition") == 2


def test_an_unedited_google_benchmark_project_gives_a_plugin(prefix):
    script = installed(prefix, "GoogleBenchmarkPlugins.cmake")
    build("google_project", f"-DCMAKE_PROJECT_INCLUDE={script}")
    assert bench("list", "suite.so").out == "BM_Answer/1\nfrom_main\n"
    shared = subprocess.run(["cmake", ".", "-DBUILD_SHARED_LIBS=ON"], capture_output=True)
    assert shared.returncode != 0 and b"static" in shared.stderr


@needs("pkg-config")
def test_pkg_config_gives_our_benchmark_header_only_when_asked(prefix):
    def flags(package):
        path = {"PKG_CONFIG_PATH": str(installed(prefix, "bench.pc").parent)}
        return shlex.split(run("pkg-config", "--cflags", "--libs", package, env=path))

    def has_our_header(package):
        folders = [Path(flag[2:]) for flag in flags(package) if flag.startswith("-I")]
        return any((folder / "benchmark/benchmark.h").exists() for folder in folders)

    assert has_our_header("bench-google-benchmark") and not has_our_header("bench")
    run("cc", "-shared", HERE / "c_plugin.c", "-o", "tests.so", *flags("bench"))
    assert bench("list", "tests.so").out == "sum\n"


@needs("clang", "lld-link", "llvm-rc", "llvm-mt")
def test_the_package_builds_a_dll_in_clangs_msvc_mode(prefix, monkeypatch):
    monkeypatch.delenv("CMAKE_C_COMPILER_LAUNCHER", raising=False)  # ccache loses the object file
    Path("clang-cl").symlink_to(run("clang", "-print-prog-name=clang").strip())
    # There is no Microsoft runtime here, so the plugin does without one.
    build("consumer", f"-Dbench_DIR={installed(prefix, 'benchConfig.cmake').parent}",
          "-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={Path('clang-cl').absolute()}",
          "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
          "-DCMAKE_C_FLAGS=/W4 /WX /GS- /Zl /clang:-ffreestanding", "-DCMAKE_C_STANDARD_LIBRARIES=",
          "-DCMAKE_MODULE_LINKER_FLAGS=/noentry /nodefaultlib /manifest:no")
    assert b"bench_little\0bench_much\0" in Path("timings.dll").read_bytes()
