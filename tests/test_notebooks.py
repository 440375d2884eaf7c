"""What nbval can't see: that the saved notebooks are whole, readable without a kernel, and linked up."""

import re

import pytest
from course import NOTEBOOKS, ROOT, cells, code_cells

each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_it_was_saved_after_one_clean_run(notebook):
    code = code_cells(notebook)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()  # no cell is exempt
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"


@each_notebook
def test_every_picture_has_alt_text_and_no_saved_widget_is_dead(notebook):
    for cell in code_cells(notebook):
        for output in cell.outputs:
            data = output.get("data", {})
            assert "application/vnd.jupyter.widget-view+json" not in data
            if "text/html" in data:
                assert not data["text/plain"].startswith("<")  # nbval compares the plain twin, so it must say something
            if "image/png" in data:
                assert re.match(r'<img alt="[^"]{20}', data["text/html"])


@each_notebook
def test_each_widget_is_tagged_and_leaves_a_picture(notebook):
    tagged = code_cells(notebook, "widget")
    assert tagged
    for cell in tagged:
        assert any("image/png" in output.get("data", {}) for output in cell.outputs)
    for cell in code_cells(notebook):
        assert cell in tagged or "to get the controls" not in str(cell.outputs)


@pytest.mark.parametrize("page", [*NOTEBOOKS, ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda path: path.stem)
def test_links_lead_somewhere(page):
    if page.suffix == ".md":
        text = page.read_text(encoding="utf-8")
    else:
        text = "\n".join(cell.source for cell in cells(page) if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", text, flags=re.S))
    assert [link for link in links if not (page.parent / link).exists()] == []
