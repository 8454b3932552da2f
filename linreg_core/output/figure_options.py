"""What a picture or a video shows, and how large it is."""

from dataclasses import dataclass

from linreg_core.base.settings import check_settings, setting
from linreg_core.base.translation import N_


@dataclass(frozen=True)
class FigureOptions:
    view: str = "all"
    first_step: int = 0  # of a video
    step: int | None = None  # a video's last update; None for the end
    scene: int | str | None = None  # a scene's number from 1, or "all"; None is what is shown
    answers: bool = setting(
        True,
        N_("Answers"),
        N_("Without them, a handout has only the questions, and hides what answers them"),
        "picture",
    )
    width: int = setting(
        1600, N_("Width"), N_("Of a picture or a video, in pixels"), "picture", low=320, high=7680, steps=20
    )
    height: int = setting(
        900, N_("Height"), N_("Of a picture or a video, in pixels"), "picture", low=240, high=4320, steps=20
    )
    seconds: float = setting(
        8.0, N_("Seconds"), N_("A video's length"), "picture", low=0.2, high=120, steps=1
    )

    def __post_init__(self) -> None:
        check_settings(self)
