import re

from scripts.generate_docs import CHECK_PAGES, pages
from tests.support import REPOSITORY


def test_the_reference_pages_are_current():
    """If not, run `python scripts/generate_docs.py`."""
    expected = pages()
    on_disk = {*expected, *(f"{CHECK_PAGES}/{page.name}" for page in (REPOSITORY / CHECK_PAGES).iterdir())}
    assert {path: (REPOSITORY / path).read_text("utf-8") for path in on_disk} == expected


def test_every_link_in_the_manual_leads_to_a_file():
    for page in [*REPOSITORY.glob("README*.md"), *REPOSITORY.glob("docs/*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links {target}"
