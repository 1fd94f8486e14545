"""Runs the recipes of docs/pipelines.md as they stand there."""

import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from harness import SOURCE, posix_only
from repositories import own_git_and_cache  # noqa: F401
from repositories import PLUGIN, commit, cost, new_project, write

pytestmark = posix_only


def recipe(heading):
    page = (SOURCE / "docs/pipelines.md").read_text()
    return re.search(rf"^## {heading}.*?^```\w+\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[1]


def shell(script, folder="."):
    return subprocess.run(["sh", "-c", script], cwd=folder, stdout=subprocess.PIPE, text=True)


def test_tuning_keeps_only_what_is_faster():
    write(Path(), {"tests.c": PLUGIN, "cost.h": "#define COST SPEED\n"})
    write(Path(), {"cc": 'case "$*" in *unroll*) speed=5 ;; *native*) speed=7 ;; *) speed=10 ;; '
                         'esac\nexec cc -DSPEED=$speed "$@"'})
    assert shell("export CC='sh cc'\n" + recipe("Tuning")).stdout == "kept -O3 -funroll-loops\n"


@pytest.mark.parametrize("service, saved", [("GitHub", "bench.json"), ("GitLab", "bench.xml")])
def test_the_gate_fails_on_a_slow_commit(service, saved, monkeypatch):
    project = new_project()
    monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", commit(project, cost(90)))
    monkeypatch.setenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", commit(project, cost(10)))
    commit(project, cost(20))
    folded = re.search(r" >\n((?: +(?:bench|--|build/).*\n)+)", recipe(service))[1]
    assert shell(textwrap.dedent(folded).replace("\n", " "), project).returncode == 1
    assert "slower" in (project / saved).read_text()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_accepts_the_workflow():
    subprocess.run(["actionlint", "-"], input=recipe("GitHub"), text=True, check=True)
