"""Documents whose table is synthetic."""

from dataclasses import replace

from linreg_core.files.document import Document
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_core.tables.synthetic import synthetic_table
from linreg_core.tables.truth import Truth


def synthetic_document(truth: Truth, display: Display = Display()) -> Document:
    return Document(synthetic_table(truth), Scene(Experiment("y", ("x",)), display))


def remade(document: Document, truth: Truth) -> Document:
    """The same work on rows from another recipe."""
    return replace(document, table=synthetic_table(truth, like=document.table))
