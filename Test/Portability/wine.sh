#!/bin/sh
# Test/Portability/wine.sh [native kiln] [build folder] [build type]
# Cross-builds kiln.exe with MinGW and checks, under Wine, that it writes the same bytes as the native program.
# Needs Debian's g++-mingw-w64-x86-64-posix, wine and wine64.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
native=$(realpath "${1:-$root/build/bin/kiln}")
build=$(realpath -m "${2:-$root/build/mingw}")

# The header-only dependencies are the host's. They are linked into a prefix of their own, because /usr/include would
# hide MinGW's C headers.
prefix=$build/prefix
mkdir -p "$prefix/include" "$prefix/share/cmake"
ln -sf -t "$prefix/include" /usr/include/tsl /usr/include/nlohmann /usr/include/utf8cpp /usr/include/xxhash.h /usr/include/spirv
cp -r /usr/share/cmake/tsl-robin-map /usr/share/cmake/nlohmann_json "$prefix/share/cmake"

cmake -S "$root" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE="${3:-Release}" -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCMAKE_PREFIX_PATH="$prefix" -DKILN_WITH_SPIRV_TOOLS=OFF -DKILN_BUILD_TESTS=OFF -DKILN_WERROR=ON
cmake --build "$build"

export WINEPREFIX="$build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
python3 "$root/Test/Portability/same_bytes.py" "$native" wine "$build/bin/kiln.exe"
