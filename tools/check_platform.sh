#!/usr/bin/env bash
# Builds werdict for another platform and runs the tests that depend on one, on Debian 12 x86-64.
#
#     tools/check_platform.sh arm|arm-core|windows|free-threaded|32-bit FOLDER [TEST ARGUMENTS]
#
# FOLDER keeps the tools and builds, about 8 GB, between runs. This needs micromamba and Debian's
# qemu-user, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross, wine, wine64 and
# gcc-mingw-w64-x86-64-win32. The modules built here are for testing, never for shipping.
set -euo pipefail
platform=$1 work=$(realpath "$2")
shift 2
cd "$(dirname "$0")/.."

export PATH=$work/rust/bin:$PATH CARGO_TARGET_DIR=$work/target PYO3_BUILD_EXTENSION_MODULE=1
export CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_OPT_LEVEL=0
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=rust-lld
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-L $work/winlib"
# Unoptimised kernels are too slow to emulate.
arm=(--target aarch64-unknown-linux-gnu --config profile.dev.package.werdict-core.opt-level=1)
packages=(click jinja2 numpy regex rich unicode-rbnf pytest hypothesis jiwer==4.0.0 whisper-normalizer)
tables=(pandas polars pyarrow datasets)
everywhere=(tests/test_{string_storage,threads}.py tests/test_stored_pickles.py
    tests/meetings/test_known_values.py)

# Runs a command, unless it has succeeded under this name before.
once() { [ -e "$work/$1.done" ] || { "${@:2}"; touch "$work/$1.done"; }; }

create() { CONDA_OVERRIDE_GLIBC=2.36 micromamba create -qy -c conda-forge -p "$work/$1" "${@:2}"; }

# Installs packages for a Python that pip cannot run in.
install_in() {
    python3 -m pip install --quiet --upgrade --no-compile --only-binary :all: \
        --python-version 3.11 --target "$@"
}

# Builds the module, and puts the package in the folder $site. $1 is cargo's file, $2 Python's.
build() {
    cargo build --quiet --locked --package werdict-bindings "${@:3}"
    rm -rf "$site/werdict"
    cp -rp python/werdict "$site"
    rm -f "$site"/werdict/*.so
    cp "$CARGO_TARGET_DIR/$1" "$site/werdict/$2"
}

set_up_wine() {
    wineboot --init
    wine winecfg -v win10
    # Rust's standard library needs ProcessPrng, which wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
        -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE p, SIZE_T n) { return SystemFunction036(p, n); }
C
}

# Makes stand-ins for the link libraries of Microsoft's SDK.
make_link_libraries() (
    mkdir -p "$work/winlib"
    cd "$work/winlib"
    PATH=$work/rust/lib/rustlib/x86_64-unknown-linux-gnu/bin:$PATH
    for name in kernel32 ntdll userenv ws2_32 dbghelp advapi32 bcrypt; do
        ln -sf /usr/x86_64-w64-mingw32/lib/lib$name.a $name.lib
    done
    printf '!<arch>\n' > legacy_stdio_definitions.lib
    x86_64-w64-mingw32-gcc -O1 -fno-common -c -o crt.o -x c - <<'C'
#include <windows.h>
int _fltused;
ULONG _tls_index;
void *type_info_vtable __asm__("\"??_7type_info@@6B@\"");
__attribute__((section(".tls"))) char _tls_start;
__attribute__((section(".tls$ZZZ"))) char _tls_end;
__attribute__((section(".CRT$XLA"))) const PIMAGE_TLS_CALLBACK first = 0;
__attribute__((section(".CRT$XLZ"))) const PIMAGE_TLS_CALLBACK last = 0;
const IMAGE_TLS_DIRECTORY _tls_used = {
    (ULONG_PTR)&_tls_start, (ULONG_PTR)&_tls_end, (ULONG_PTR)&_tls_index, (ULONG_PTR)(&first + 1)};
BOOL WINAPI _DllMainCRTStartup(HANDLE module, DWORD why, void *unused) { return TRUE; }
C
    printf 'LIBRARY ntdll.dll\nEXPORTS\n__chkstk\n' > chkstk.def
    for name in vcruntime140 ucrtbase; do
        printf 'LIBRARY %s.dll\nEXPORTS\n' $name > $name.def
        llvm-readobj --coff-exports "$work/py-win/$name.dll" | awk '/Name:/ {print $2}' >> $name.def
    done
    for name in vcruntime140 ucrtbase chkstk; do
        rust-lld -flavor link /def:$name.def /machine:x64 /out:$name.lib
    done
    rust-lld -flavor link /lib /out:msvcrt.lib crt.o vcruntime140.lib ucrtbase.lib chkstk.lib
)

once rust create rust rust=1.94.0 \
    rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,wasm32-unknown-unknown}

case $platform in
32-bit)
    cargo check --locked --package werdict-core --target wasm32-unknown-unknown
    ;;
arm-core)
    cargo test --quiet --locked --package werdict-core "${arm[@]}" "$@"
    ;;
arm)
    site=$work/py-arm/lib/python3.11/site-packages python=$work/py-arm/bin/python-qemu
    once py-arm create py-arm --platform linux-aarch64 python=3.11
    once arm-packages install_in "$site" --platform=manylinux{_2_28,2014}_aarch64 \
        "${packages[@]}" "${tables[@]}"
    # With -0 this script is sys.executable, so tests can start Python without binfmt_misc.
    printf '#!/bin/sh\nexec %s -0 "$0" "%s" "$@"\n' \
        "$CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER" "$work/py-arm/bin/python3.11" > "$python"
    chmod +x "$python"
    PYO3_CROSS_PYTHON_VERSION=3.11 build aarch64-unknown-linux-gnu/debug/lib_core.so _core.so "${arm[@]}"
    # The tests that are left out spend minutes in emulated Python, and little in the core.
    [ $# != 0 ] || set -- "${everywhere[@]}" tests/test_columns.py tests/readers/test_lines.py \
        tests/scoring/test_{score,statistics}.py tests/jiwer_api/test_against_jiwer.py \
        -k 'not (any_pipelines or test_transforms or intervals_cover)'
    "$python" -m pytest -q "$@"
    ;;
windows)
    site=$work/py-win/Lib/site-packages
    # NumPy needs functions that wine 8's ucrtbase lacks. conda's Python brings Microsoft's.
    export WINEPREFIX=$work/wineprefix WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;winedbg.exe=d'
    export WINEPATH=Z:$work/py-win/Library/bin
    once py-win create py-win --platform win-64 python=3.11
    # To Windows, lib and Lib are one name.
    rm -rf "$work"/py-win/{lib,bin}
    once windows-packages install_in "$site" --platform win_amd64 \
        "${packages[@]}" "${tables[@]}" colorama tzdata
    once wine set_up_wine
    once winlib make_link_libraries
    PYO3_CROSS_PYTHON_VERSION=3.11 build x86_64-pc-windows-msvc/debug/_core.dll _core.pyd \
        --target x86_64-pc-windows-msvc
    # The tests that are left out take minutes unoptimised, and none is about a platform.
    [ $# != 0 ] || set -- "${everywhere[@]}" tests/{cli,readers,reporting/terminal} \
        tests/test_columns.py tests/test_atomic_writes.py tests/meetings/test_{command,inputs}.py \
        -k 'not (orcwer or dicpwer or test_fuzz or test_generated_lines or in_proportion)'
    # Under wine, Python needs its streams to be pipes.
    wine "$work/py-win/python.exe" -m pytest -q "$@" < /dev/null 2>&1 | cat
    ;;
free-threaded)
    site=$work/py-ft/lib/python3.14t/site-packages python=$work/py-ft/bin/python
    once py-ft create py-ft python-freethreading=3.14.3 pip
    once free-threaded-packages "$python" -m pip install --quiet --no-compile "${packages[@]}"
    PYO3_PYTHON=$python build x86_64-unknown-linux-gnu/debug/lib_core.so _core.so \
        --target x86_64-unknown-linux-gnu
    # The unoptimised module is too large to load under the tests' limits on memory.
    [ $# != 0 ] || set -- "${everywhere[@]}" tests/cli/test_process.py \
        tests/jiwer_api/test_against_jiwer.py -k 'not too_little_memory'
    "$python" -m pytest -q "$@"
    ;;
*)
    echo "There is no platform named $platform." >&2
    exit 2
    ;;
esac
