"""A lesson made in the window, found again in the web page, the slides and the PDF."""

import base64
import gzip
import io
import os
import re
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from pptx import Presentation

from linreg_core import fit
from linreg_core.files import linreg_file
from linreg_core.files.bundled import open_sample
from linreg_core.files.lessons import LESSONS
from linreg_core.runs.solve import solve
from linreg_gui.cli import main
from linreg_gui.shell.application import make_application
from tests.gui.driver import Driver
from tests.gui.lecture import NOTE, SPEAKER, build_lesson


def program(*names):
    """Where CI runs, a missing one is a failure."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"{names[0]} is not installed")
    return found


@pytest.fixture(scope="module")
def folder(qapp, tmp_path_factory):
    """With the lesson, and its three handouts made from the menu."""
    make_application()
    made = tmp_path_factory.mktemp("handouts")
    app = Driver(made / "preferences")
    build_lesson(app)
    linreg_file.save(app.window.files.snapshot(), made / "week.linreg")
    for name in ("week.html", "week.pptx", "week.pdf", "questions.pdf"):
        app.menu("export_handout")
        if name == "questions.pdf":
            app.click("answers")
        app.click("export")
        app.give_file(made / name)
        assert f"Exported {name}" in app.message
    app.close()
    return made


def pages_of(path):
    text = subprocess.run(
        [program("pdftotext"), "-raw", path, "-"], capture_output=True, check=True
    ).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_the_pdf_has_a_page_a_scene_with_its_words_zoom_arrow_and_slider(folder):
    title, question, _, zoomed, arrow, slider = pages_of(folder / "week.pdf")
    assert "Fitting a line" in title and "<img src=x>" in title
    assert "Which line costs least?" in question and "2.568" in question and SPEAKER not in question
    assert " 14 " in zoomed and NOTE in arrow and "α = 0.24" in slider and "takes 1,084 updates" in slider


def test_no_answer_can_be_read_in_the_questions_only_pdf(folder):
    pages = pages_of(folder / "questions.pdf")
    assert len(pages) == 6 and "Which line costs least?" in pages[1]
    assert not re.search(r"4\.66|1\.247|2\.568|1,084|ptimum|Exact|best has|three guesses", " ".join(pages))


def test_the_slides_have_real_text_an_animation_and_an_answer_that_waits(folder):
    slides = list(Presentation(folder / "week.pptx").slides)
    texts = [[shape.text_frame.text for shape in slide.shapes if shape.has_text_frame] for slide in slides]
    assert len(slides) == 6 and texts[0] == ["Fitting a line", "Week <img src=x> 2"]
    assert texts[1] == [
        "Which line costs least?",
        "Which line costs least?\nThe best has J = (1/(2m)) ∑e2 = 2.568.",
    ]
    waiting = {int(each) for each in slides[1].element.xpath("//p:spTgt/@spid")}
    assert waiting == {shape.shape_id for shape in list(slides[1].shapes)[2:]}
    assert slides[1].notes_slide.notes_text_frame.text == SPEAKER and "α = 0.24" in texts[5][0]
    assert Image.open(io.BytesIO(slides[2].shapes[0].image.blob)).n_frames > 50
    assert len({slide.shapes[0].image.sha1 for slide in slides[2:]}) == 4


@pytest.fixture
def browse():
    """Opens a file in Chromium. An error in the page, or a request for anything else, fails the test."""
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium", "chromium-browser", "google-chrome")
        )

        def opened(path, **device):
            page = browser.new_context(offline=True, **device).new_page()
            page.on("pageerror", problems.append)
            page.on("console", lambda message: problems.append(message.text))
            page.on(
                "request",
                lambda request: (
                    request.url.startswith(("data:", path.as_uri())) or problems.append(request.url)
                ),
            )
            page.goto(path.as_uri())
            page.wait_for_selector("#place:has-text('/')")
            return page

        yield opened
        browser.close()
    assert not problems


def test_the_page_turns_reveals_steps_plays_and_slides_by_keyboard(folder, browse):
    page = browse(folder / "week.html")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return " ".join(page.text_content("main #scene").split())

    assert (
        page.title() == "Six <b>scenes"
        and page.inner_text("#card p") == "Week <img src=x> 2"
        and not page.query_selector("img")
    )
    asked = press("PageDown")
    assert "Which line costs least?" in asked and not re.search(r"1\.247|2\.568|optimum", asked)
    assert "= 2.568." in press("PageDown") and page.is_visible("#caption svg")
    second = solve(open_sample().table, open_sample().current.experiment).trajectories[0].track.costs[2]
    assert f"{second:.5g}Cost J" in press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    press("PageDown")
    page.wait_for_selector(".figures span:first-child:has-text('3Update')")
    assert NOTE not in press("PageDown") and NOTE in press("PageDown")
    assert "With 0.24 it takes 1,084 updates." in press("PageDown")
    rate = re.search(r"With (\S+) it takes ([\d,]+)", press("]"))
    run = fit(open_sample().table, scaling="minmax", learning_rate=float(rate[1]))
    assert float(rate[1]) > 0.24 and rate[2] == f"{run.updates:,}"


def test_the_page_works_by_touch_on_a_phone(folder, browse):
    page = browse(
        folder / "week.html", viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True
    )
    for button in ("#next", "#reveal", "#forward"):
        page.tap(button)
    assert page.inner_text(".figures span").split() == ["1", "Update"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(each.bounding_box()["width"] > 340 for each in page.query_selector_all("#views > svg"))
    assert len({each.bounding_box()["y"] for each in page.query_selector_all(".figures span")}) == 1
    assert page.evaluate("scrollTo(0, 300), scrollY") > 0
    page.tap("#next")
    assert page.evaluate("scrollY") == 0


def test_the_page_holds_no_other_column_and_names_stay_text(qtbot, tmp_path, browse):
    rows = "".join(f"Secret{i},{i},{2 * i + i % 3}\n" for i in range(20))
    (tmp_path / "t.csv").write_text("who,</script><img src=x onerror=alert(1)>,y\n" + rows)
    assert main([str(tmp_path / "t.csv"), "--export", str(tmp_path / "t.html")]) == 0
    packed = re.search(r'octet-stream">([^<]*)', (tmp_path / "t.html").read_text())[1]
    assert b"Secret" not in gzip.decompress(base64.b64decode(packed))
    page = browse(tmp_path / "t.html")
    assert (
        "</script><img" in page.inner_text("#readout")
        and "</script><img" in page.text_content("#views")
        and not page.query_selector("img")
    )


@pytest.mark.parametrize("name", LESSONS)
def test_every_lesson_fits_in_five_megabytes(qtbot, tmp_path, name):
    assert main(["--lesson", name, "--export", str(tmp_path / "a.html")]) == 0
    assert (tmp_path / "a.html").stat().st_size < 5e6


def test_one_scene_or_all_from_the_command_line(folder, tmp_path, capsys):
    def export(name, *options):
        return main([str(folder / "week.linreg"), "--export", str(tmp_path / name), *options])

    assert (
        export("all.pdf", "--scene", "all")
        == export("five.pdf", "--scene", "5")
        == export("one.pptx", "--scene", "4")
        == 0
    )
    assert len(pages_of(tmp_path / "all.pdf")) == 6 and len(Presentation(tmp_path / "one.pptx").slides) == 1
    assert ["One city stands out." in page for page in pages_of(tmp_path / "five.pdf")] == [True]
    assert export("a.png", "--scene", "all") == export("a.png", "--scene", "7") == 2
