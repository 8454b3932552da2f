"""How the descent loop becomes machine code."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from linreg_core.base.packaged import IS_APPLICATION

Function = TypeVar("Function", bound=Callable[..., Any])

# nogil keeps the window moving. Without reference counts (_nrt) passing an array costs nothing, and none can
# be created. Sums may be regrouped for vector instructions; NaN and inf keep their meaning.
OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "fastmath": {"reassoc", "contract"},
}


def compiled(function: Function) -> Function:
    if IS_APPLICATION:  # the source's path names the cache, and there it is relative to the working folder
        code = function.__code__
        function.__code__ = code.replace(co_filename=str(Path(sys.executable, Path(code.co_filename).name)))
    try:
        return cast(Function, njit(cache=True, **OPTIONS)(function))
    except RuntimeError:  # no folder to keep the cache in
        return cast(Function, njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For the pieces of a compiled function. They belong in its file: numba's cache watches no other."""
    # Python cannot call them, which spares much of the compiling.
    return cast(Function, njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function))


def as_python(function: Function) -> Function:
    """A compiled function's own source, for a few calls that are not worth compiling for."""
    return cast(Function, getattr(function, "py_func", function))


@intrinsic
def prefetch(typing_context: Any, array: Any, row: Any, column: Any) -> Any:
    """Ask the processor to start fetching array[row, column] from memory."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        cell = cgutils.get_item_pointer(context, builder, array, view, arguments[1:])
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [builder.bitcast(cell, cgutils.voidptr_t), word(0), word(2), word(1)])

    return types.void(array, types.intp, types.intp), generate
