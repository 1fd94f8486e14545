"""Where the files of these tests are."""

import shutil

import pytest

from harness import BUILD, SOURCE, WINDOWS

HERE = SOURCE / "plugin_api/tests"
BUILT = BUILD / "plugin_api/tests"


def plugin(name):
    return BUILT / (f"{name}.dll" if WINDOWS else f"lib{name}.so")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(WINDOWS or bool(missing), reason=f"needs POSIX and {programs}")
