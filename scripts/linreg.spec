# PyInstaller's recipe. build_app.py runs it.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from app_contents import draw_icon, own_data, own_modules
from build_app import PROJECT, ROOT
from third_party import notices

WITH_DATA = ("ziamath", "ziafont", "latex2mathml", "pptx", "chardet")
# Nothing is drawn with OpenGL.
UNUSED_LIBRARIES = ("opengl32sw",)
# Of Linux's own libraries, those that a desktop may lack or have in another version. It has the rest, such as GTK.
KEPT_LIBRARIES = ["libxcb-*", "libxkbcommon*", "libffi*", "libssl*", "libcrypto*", "libbz2*", "liblzma*"]

icon, notices_file = Path(workpath, "icon.png"), Path(workpath, "THIRD-PARTY-NOTICES.txt")
draw_icon(ROOT, icon)

found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*own_modules(ROOT), "bz2", *(name for each in WITH_DATA for name in collect_submodules(each))],
    datas=[
        *own_data(ROOT),
        *(file for each in WITH_DATA for file in collect_data_files(each)),
        *copy_metadata("latex2mathml"),  # these read their own versions
        *copy_metadata("rustpy-xlsxwriter"),
    ],
    excludes=["av", "readline", "tkinter", "setuptools"],  # the first two hold GPL code
    module_collection_mode={"pptx": "pyz+py"},  # it reaches its templates through its modules' folders
)
found.exclude_system_libraries(KEPT_LIBRARIES)
binaries = [entry for entry in found.binaries if Path(entry[0]).stem not in UNUSED_LIBRARIES]
modules = [name for name, *_ in found.pure] + ["PyInstaller"]
notices_file.write_text(notices(ROOT, modules), encoding="utf-8")
archive = PYZ(found.pure)


def program(name, console):
    picture = None if sys.platform == "linux" else str(icon)
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture)


if sys.platform == "win32":  # where a program either always has a console, or never has
    programs = [program("linreg-gui", console=False), program("linreg", console=True)]
else:
    programs = [program("linreg", console=False)]

if sys.platform == "darwin":  # where nothing may be added once the bundle is signed
    saved_work = "org.linreg-gui.saved-work"
    BUNDLE(
        COLLECT(*programs, binaries, found.datas, [(notices_file.name, str(notices_file), "DATA")], name="linreg"),
        name="linreg.app",
        icon=str(icon),
        bundle_identifier="org.linreg-gui.linreg",
        version=PROJECT["version"],
        info_plist={
            "CFBundleAllowMixedLocalizations": True,  # or the system's file dialogs stay in English
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": [saved_work]},
                # A table is known by what is in it, so any file may be dropped.
                {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate", "LSItemContentTypes": ["public.data"]},
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": saved_work,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["linreg"]},
                }
            ],
        },
    )
else:
    COLLECT(*programs, binaries, found.datas, name="linreg")
    shutil.copy(notices_file, Path(DISTPATH, "linreg"))
