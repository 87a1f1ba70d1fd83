# shellcheck shell=bash
# What the other scripts share: finding Rust, and installing what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# What a window needs at run time, and a Vulkan driver that works without a GPU.
# shellcheck disable=SC2034
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)
# What sound and gamepads need at build time.
# shellcheck disable=SC2034
DEVICE_PACKAGES=(pkg-config libasound2-dev libudev-dev)

# Installs those of the Debian packages that are missing, and says which. Fails if it cannot.
need_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. It needs its equivalents of: $*" >&2
        return 1
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    command -v c++ >/dev/null || need_packages build-essential
    if ! command -v cargo >/dev/null; then
        need_packages curl ca-certificates || true
        echo "Installing: Rust, with rustup" >&2
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y
    fi
}

need_jq() {
    command -v jq >/dev/null || need_packages jq
    if ! command -v jq >/dev/null; then
        echo "This needs jq: \`brew install jq\` on macOS, \`winget install jqlang.jq\` on Windows." >&2
        return 1
    fi
}

# Puts Blender as a module of Python 3.11, with the linters of Python and GDScript, into `blender` in this folder.
need_blender() {
    # The libraries are those that Blender links to.
    need_packages python3-venv libgl1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1
    [ ! -x "$1/blender/bin/ruff" ] || return 0
    echo "Installing: Blender as a module of Python 3.11, gdtoolkit and Ruff, into $1/blender" >&2
    python3 -m venv "$1/blender"
    "$1/blender/bin/pip" install --quiet bpy==5.0.1 'gdtoolkit==4.*' ruff
}

# Adds Rust's library for a target, if rustup is there to do it.
need_rust_target() {
    if command -v rustup >/dev/null && ! rustup target list --installed | grep -qx "$1"; then
        echo "Installing: Rust's $1 target" >&2
        rustup target add "$1"
    fi
}

need_wasm() {
    need_rust_target wasm32-unknown-unknown
}

# Prints the full path of cargo's output folder.
target_dir() {
    mkdir -p "${CARGO_TARGET_DIR:-target}"
    (cd "${CARGO_TARGET_DIR:-target}" && pwd)
}
