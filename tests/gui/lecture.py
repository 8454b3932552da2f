"""A six-scene lesson made through the window, as a lecturer would make it."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from tests.gui.driver import LEFT

QUESTION, ANSWER = "Which line costs **least**?", "The best has $J = \\frac{1}{2m}\\sum e^2$ = {least}."
NOTE, SPEAKER = "the largest city", "Wait for three guesses."


def on_glass(app, view, first, last):
    """A drag with the tool in hand, between two pixels of a plot."""
    glass = app.window.lectern.glass
    start, end = (app.plot(view).mapTo(app.stage, QPointF(*each)).toPoint() for each in (first, last))
    QTest.mousePress(glass, LEFT, pos=start)
    QTest.mouseMove(glass, end)
    QTest.mouseRelease(glass, LEFT, pos=end)
    app.settle()


def add_scene(app, **texts):
    app.press("Ctrl+K")
    for name, text in texts.items():
        QTest.keyClicks(app.find(f"scene_{name}"), text)
    app.press("Esc")


def build_lesson(app):
    app.press("Ctrl+K")
    app.click("more_scene")
    for name, text in (
        ("lesson_title", "Six <b>scenes"),
        ("scene_title", "Fitting a line"),
        ("scene_caption", "Week <img src=x> 2"),
    ):
        QTest.keyClicks(app.find(name), text)
    app.press("Esc", "3")
    app.click("guessing")
    add_scene(app, question=QUESTION, caption=ANSWER, notes=SPEAKER)
    app.click("guessing")
    add_scene(app, caption="Descent starts from *your* line.")
    app.click("scene_carries_on")
    app.click("scene_play")
    app.wheel("fit", 480)
    add_scene(app, caption="A closer look.")
    app.press("0", "N")
    train = app.frame.data.train
    row = int(np.argmax(train.features[0]))
    point = app.plot("fit").plane.pixel((train.features[0][row], train.target[row]))
    on_glass(app, "fit", point + np.array([-40, 120]), point)
    app.type("note_text", NOTE)
    app.press("Esc")
    add_scene(app, caption="One city stands out.")
    app.menu("clear_marks")
    app.press("3", "End")
    app.menu("pin_learning_rate")
    add_scene(app, caption="With {alpha} it takes {updates} updates.")
    return row
