"""The examples in the docs run as written, and the docs' links lead somewhere."""

import re
import subprocess
import sys

import pytest

from tests.fixtures.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_example_prints_what_the_page_says(page, install):
    example = r"```python\n(.*?)```\s*```text\n(.*?)```"
    [(code, printed)] = re.findall(example, (ROOT / page).read_text(), re.DOTALL)
    code = code.replace("http://localhost:8000", install().serve().url)
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env={"no_proxy": "*"}
    )
    assert (done.stderr, done.stdout) == ("", printed)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text()):
            path, _, anchor = target.partition("#")
            file = page.parent / path if path else page
            if not file.exists() or (anchor and anchor not in anchors(file)):
                broken.append((page.name, target))
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
