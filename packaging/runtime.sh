# Sourced by the installers' builds. They need micromamba and uv, and nothing from .venv.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' "$root/ad_studio/__init__.py")

for tool in micromamba uv; do
    command -v "$tool" >/dev/null || { echo "This build needs $tool." >&2; exit 1; }
done

# Arguments: the folder to fill, where it will be installed, the conda platform, then more conda packages.
make_python() {
    local prefix=$1 home=$2 platform=$3
    shift 3
    rm -rf "$prefix"
    micromamba create --yes --quiet --always-copy --prefix "$prefix" --relocate-prefix "$home" --platform "$platform" \
        --override-channels --channel conda-forge python=3.11 "$@"
}

# Arguments: the site-packages folder, uv's name for the platform, then packages that conda has supplied.
install_studio() {
    local packages=$1 platform=$2 left_out
    shift 2
    left_out=$(mktemp)
    # PySide6's browser engine is 200 MB that nothing uses.
    printf '%s\n' pyside6-webengine pyside6-pdf "$@" >"$left_out"
    uv pip install --quiet --link-mode copy --target "$packages" --python-version 3.11 --python-platform "$platform" \
        --excludes "$left_out" --reinstall-package ad-studio "$root"
    rm -rf "$left_out" "$packages"/{bin,torch/include,pycocoevalcap/{spice,meteor/data,meteor/*.jar}} \
        "$packages"/PySide6/{qml,translations,include,typesystems,Qt/qml,Qt/translations}
    find "$packages"/{numpy,scipy,sympy,matplotlib} -type d -name tests -prune -exec rm -rf {} +
    find "$packages/PySide6" -maxdepth 3 \( -name '*3D*' -o -name '*Designer*' -o -name '*Graphs*' -o -name '*Charts*' \
        -o -name '*QuickControls*' -o -name '*DataVis*' -o -name '*.pyi' \) -prune -exec rm -rf {} +
}

# Arguments: the runtime's folder and its site-packages.
write_notices() {
    uv run --quiet --no-project python "$root/packaging/notices.py" "$1" "$2"
    rm -rf "$1/conda-meta"  # it names the builder's folders
}
