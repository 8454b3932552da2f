"""Whether this is the application that needs no Python. It has no pip, and no MP4 encoder."""

import sys

IS_APPLICATION: bool = getattr(sys, "frozen", False)
