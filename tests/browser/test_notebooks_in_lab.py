"""Every notebook in JupyterLab: readable before it runs, and every slider works by keyboard after Run All."""

import re

import pytest
from course import NOTEBOOKS, ROOT
from lab import PICTURE


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_run_all_then_move_every_slider(lab, notebook):
    lab.open(notebook.relative_to(ROOT / "notebooks").as_posix())
    widgets = lab.indices("widget")
    assert widgets
    for index in widgets:
        cell = lab.cell(index)
        assert cell.locator(PICTURE).last.get_attribute("alt")
        assert "model not found" not in cell.inner_text() and "Loading widget" not in cell.inner_text()

    lab.run_all()
    for index in lab.indices("widget"):
        cell = lab.cell(index)
        if any("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in lab.outputs(index)):
            cell.locator(".jupyter-widgets").first.wait_for()
        for slider in cell.locator(".widget-slider").all():
            slider.locator("label", has_text=re.compile(r"\w")).wait_for()
            handle = slider.locator(".noUi-handle")
            at_the_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            with lab.picture_changes(cell):
                handle.press("ArrowLeft" if at_the_top else "ArrowRight")
    assert lab.errors() == []
