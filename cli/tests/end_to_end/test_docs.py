"""Runs the examples of the manual.

In a block marked `console`, each line that starts with `$ ` is a command. It must exit 0, unless it
ends in `# exits N`. A block whose first line is a comment that holds only a file name is that file.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, SANITIZED, SOURCE, posix_only, sample

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)


@posix_only
@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()],
                         ids=lambda page: page.name)
def test_the_examples_run(page, monkeypatch):
    monkeypatch.setenv("PATH", f"{BUILD}{os.pathsep}{os.environ['PATH']}")
    for name in "strings", "factorial", "compression":
        shutil.copy(sample(name), ".")
    for language, text in blocks_of(page):
        if name := re.match(r"(?://|#) (\w+\.\w+)\n", text):
            Path(name[1]).write_text(text)
        for command in re.findall(r"^\$ (.*)", text, re.M) if language == "console" else []:
            done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True,
                                  text=True)
            if "--metric alloc" in command and SANITIZED:
                continue
            expected = re.search(r"# exits (\d)$", command)
            assert done.returncode == (int(expected[1]) if expected else 0), done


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
