# Sourced by `run` and `test`: installs what is missing, and is instant when nothing is.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv="$root/.venv"

# Qt's system libraries, libVLC with its decoders, and the system voice.
system_packages=(
    espeak-ng libespeak-ng1 fonts-inter libvlc5 vlc-plugin-base vlc-plugin-video-output
    libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2 libpulse0 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-shape0 libxcb-xkb1 libxrandr2
)

say() { echo "ad-studio: $*" >&2; }

# Arguments: Debian packages.
install_system() {
    if ! command -v apt-get >/dev/null; then
        [ -d "$venv" ] || say "this is not Debian or Ubuntu, so install VLC, eSpeak NG and Qt's libraries yourself"
        return
    fi
    local present package missing=() as_root=()
    # Names and what they provide, since Ubuntu renames some (libglib2.0-0t64).
    present=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed' | tr ',\n' '  ') "
    for package in "$@"; do
        [[ $present == *" $package "* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing system packages: ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || say "the package lists could not all be refreshed; trying with those here"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

find_python() {
    local name
    for name in python3 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

# Argument: the extra to install as well, or nothing.
install_python() {
    local extra=${1:-} python
    local stamp="$venv/.installed-$extra" wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        find_python >/dev/null || install_system python3 python3-venv
        find_python >/dev/null || install_system python3.11 python3.11-venv  # Ubuntu 22.04
        python=$(find_python) || { say "Python 3.11 or later is needed"; exit 1; }
        "$python" -m venv --clear "$venv"
    fi
    say "installing Python packages into $venv (about 7 GB with torch; this takes some minutes)"
    "$venv/bin/python" -m pip install --quiet --editable "$root${extra:+[$extra]}" >&2
    echo "$wanted" | tee "$stamp" >"$venv/.installed-"
}
