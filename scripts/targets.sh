# shellcheck shell=bash
# Building for another system on Debian or Ubuntu, and running what was built. Source it after setup.sh.

# The words that go before a program of the target.
RUNNER=()

# Installs what is missing, sets cargo up to build and test for the target, and sets RUNNER.
# A target that this system can build and run by itself, as one Mac can another's, needs only Rust's library.
need_target() {
    [ "$1" != "$(rustc --print host-tuple)" ] || return 0
    need_rust_target "$1"
    [ "$(uname)" = Linux ] || return 0
    case $1 in
    x86_64-pc-windows-gnu) need_mingw && need_wine ;;
    aarch64-unknown-linux-gnu) need_arm ;;
    *)
        echo "$1: Linux can build for x86_64-pc-windows-gnu and aarch64-unknown-linux-gnu only" >&2
        return 1
        ;;
    esac
}

need_mingw() {
    need_packages g++-mingw-w64-x86-64-posix
    export CXX_x86_64_pc_windows_gnu=x86_64-w64-mingw32-g++-posix
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-posix
    # The linker takes the C++ library from the first folder that has it, and this one has no DLL of it.
    local static
    static=$(target_dir)/mingw
    mkdir -p "$static"
    ln -sf "$("$CXX_x86_64_pc_windows_gnu" -print-file-name=libstdc++.a)" "$static"
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L native=$static"
}

need_wine() {
    need_packages wine wine64
    WINEPREFIX=$(target_dir)/wine
    # Without .NET and a browser, which Wine would offer to download, and with no entries in the user's menus.
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    RUNNER=(wine)
    [ -d "$WINEPREFIX" ] || DISPLAY='' wineboot --init >&2
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || x86_64-w64-mingw32-gcc-posix -shared -o "$library" tools/wine/bcryptprimitives.c
}

need_arm() {
    need_packages qemu-user g++-aarch64-linux-gnu
    RUNNER=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${RUNNER[*]}
    # For sound and gamepads, if libasound2-dev:arm64 and libudev-dev:arm64 are installed.
    export PKG_CONFIG_ALLOW_CROSS=1 PKG_CONFIG_LIBDIR_aarch64_unknown_linux_gnu=/usr/lib/aarch64-linux-gnu/pkgconfig
}

# Holds the programs in a folder to the same results as this system's. Further arguments go to the test program.
compare_with_this_system() {
    OTHER_PROGRAMS=$1 OTHER_RUNNER=${RUNNER[*]} cargo test --locked --workspace --test other_system -- "${@:2}"
}
