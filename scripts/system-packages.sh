#!/bin/sh
# On Debian and Ubuntu, install what Qt and venv need and is missing. Elsewhere, do nothing.
set -eu
command -v apt-get >/dev/null 2>&1 || exit 0
python=${1:-python3}

wanted="libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon0 libxkbcommon-x11-0
libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
libxcb-shape0 libxcb-xkb1 ${EXTRA_PACKAGES:-}"

installed() { dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'; }

missing=""
for package in $wanted; do
    # Newer releases have renamed some libraries with a t64 ending.
    installed "$package" || installed "${package}t64" || missing="$missing $package"
done
"$python" -c 'import ensurepip' 2>/dev/null ||
    missing="$missing $("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
[ -n "$missing" ] || exit 0

sudo=""
[ "$(id -u)" -eq 0 ] || sudo=sudo
echo "Installing system packages:$missing"
$sudo apt-get update -qq || true
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    echo "Could not install them. If Qt fails to start, ask an administrator for:$missing" >&2
