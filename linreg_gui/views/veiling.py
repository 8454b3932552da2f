"""Which views would give a hidden answer away. No Qt."""

from linreg_core.playhead.frame import Frame
from linreg_core.setup.view_list import VIEWS_OF_A_DESCENT, VIEWS_OF_THE_PROBLEM


def is_veiled(view: str, frame: Frame) -> bool:
    return not frame.answers and view not in VIEWS_OF_THE_PROBLEM + VIEWS_OF_A_DESCENT * (not frame.is_secret)
