"""The light beside the status follows how close the run came."""

from linreg_gui.widgets.theme import LIGHT


def test_the_light_follows_the_final_cost_and_not_the_status(launch, csv):
    app = launch(csv, "--epochs", "20")
    light = app.window.status.light

    def shown_at(rate):
        app.type("learning_rate", rate)
        return app.run.trajectory.verdict.status, light.palette().color(light.foregroundRole()).name()

    assert shown_at("0.001") == ("step_limit", LIGHT.warning.lower())
    assert shown_at("0.35") == ("step_limit", LIGHT.good.lower())
    assert shown_at("2.5") == ("diverged", LIGHT.bad.lower())


def test_the_safe_rate_mends_an_adaptive_run_on_raw_powers(launch, csv):
    app = launch(csv, "--degree", "6", "--scaling", "none", "--optimizer", "adam", "--epochs", "200")
    app.type("learning_rate", "5")
    assert app.run.trajectory.verdict.status == "diverged"
    app.click("safe_rate")
    assert app.run.trajectory.final.cost < app.run.trajectory.first.cost / 2
