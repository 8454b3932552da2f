"""Layers that lie over another view's backdrop. The module of a layer is `NAME_overlay`, and has three functions:

`key(plot)`, all that its picture depends on; `draw(plot, canvas)`; and `remarks(plot)`, for beside the title.
"""
