"""What a file is, by its first bytes. A kind that cannot be read is refused by its name."""

import re
import zipfile
from pathlib import Path

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

START = rb"(?:\xef\xbb\xbf)?\s*"
READ = {
    "workbook": rb"\xd0\xcf\x11\xe0",
    "zip": rb"PK\x03\x04",
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh\d1AY",
    "lzma": rb"\xfd7zXZ",
    "mat": rb"MATLAB 5",
    "npy": rb"\x93NUMPY",
    "dta": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
    "json": START + rb'(?:\[\s*[\[{]|\{\s*")',
    "arff": START + rb"(?:%[^\n]*\n\s*)*(?i:@relation)\s",
}
TO_CSV = N_(
    "“{name}” is {kind}, which linreg does not read; save its table as CSV in the program that made it."
)
REFUSED = {
    rb"\$FL[23]": N_("an SPSS file"),
    rb"RD[ABX][23]\n|X\n\0\0\0[\x02\x03]": N_("an R data file"),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": N_("a SAS file"),
    rb"MATLAB 7\.3": N_("a MATLAB 7.3 file"),
    rb"\x89HDF": N_("an HDF5 file"),
    rb"CDF[\x01\x02]": N_("a NetCDF file"),
    rb"PAR1\x15": N_("a Parquet file"),
    rb"ARROW1|FEA1\0": N_("a Feather file"),
    rb"SQLite format": N_("an SQLite database"),
    rb"\0\x01\0\0Standard (?:Jet|ACE)": N_("an Access database"),
    rb"\x80[\x02-\x05]": N_("a Python pickle"),
    rb"\x09[\0\x02\x04\x08][\x04-\x10]\0": N_("a worksheet of Excel 4 or earlier"),
    rb"%PDF": N_("a PDF document"),
    rb"\{\\rtf": N_("an RTF document"),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": N_("a picture"),
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd|(?s:.{257})ustar": N_("a RAR, 7z, zstd or tar archive"),
    START + rb"(?is:(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|table|meta|head|body)[\s>])": N_(
        "an HTML page"
    ),
    START + rb"<\?xml": N_("an XML file"),
}
ZIPPED_DOCUMENTS = {
    "word/document.xml": N_("a Word document"),
    "ppt/presentation.xml": N_("a PowerPoint file"),
    "Index/Document.iwa": N_("a Numbers file"),
}


def kind_of(path: Path) -> str:
    """A key of READ, "npz" or "text"."""
    with path.open("rb") as stream:
        start = stream.read(2**16)
    for signature, name in REFUSED.items():
        if re.match(signature, start):
            raise InputError(tr(TO_CSV, name=path.name, kind=tr(name)))
    kind = next((kind for kind, signature in READ.items() if re.match(signature, start)), "text")
    if kind == "text" and path.suffix.lower() == ".mat" and b"\0" in start[:20]:
        return "mat"  # version 4 has no signature
    return _zipped_kind(path) if kind == "zip" else kind


def _zipped_kind(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    for part, name in ZIPPED_DOCUMENTS.items():
        if part in names:
            raise InputError(tr(TO_CSV, name=path.name, kind=tr(name)))
    if any(name == "content.xml" or name.startswith("xl/") for name in names):
        return "workbook"
    return "npz" if all(name.endswith(".npy") for name in names) else "zip"
