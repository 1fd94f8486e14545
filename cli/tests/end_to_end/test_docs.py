"""Runs the examples of the manual.

In a block marked `console`, each line that starts with `$ ` is a command. It must exit 0, unless it
ends in `# exits N`. The lines below it must come in its output, in that order, though with other
figures and with more lines between them.

A block whose first line is a comment that holds only a file name is that file.
"""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import SANITIZED, SOURCE, posix_only, sample
from repositories import own_git_and_cache  # noqa: F401

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)


def shape_of(line):
    line = re.sub(r"\b(?=[a-f]*\d)[0-9a-f]{7,}\b|\b[a-f]{7}\b", "0", line)  # a commit
    line = re.sub(r"\d[\d,.]*( ?([num]?s|[kMG]?B(/s)?|[kMGT])\b)?|\binf\b", "0", line)
    return re.sub(r"[│●─◀▶]", " ", line).split()


def run_example(command, shown):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True)
    expected = re.search(r"# exits (\d)$", command)
    assert done.returncode == (int(expected[1]) if expected else 0), done
    printed = map(shape_of, done.stdout.splitlines())
    for line in filter(shape_of, shown.splitlines()):
        assert shape_of(line) in printed, f"{command} does not print:\n{line}\nbut:\n{done.stdout}"


@posix_only
@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()],
                         ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page):
    for name in "strings", "factorial", "compression":
        shutil.copy(sample(name), ".")
    shutil.copy(sample("strings"), "libtests.so")
    for language, text in blocks_of(page):
        if name := re.match(r"(?://|#) (\w+\.\w+)\n", text):
            Path(name[1]).write_text(text)
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            if language == "console" and not (SANITIZED and "--metric alloc" in command):
                run_example(command, shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)",
                                   re.sub(r"```.*?```", "", page.read_text(), flags=re.S)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
                              for text in headings]
