#!/usr/bin/env bash
# Builds a release of Kiln into build/, after installing the Debian packages that are missing.
#   ./build.sh [cmake options]         the program and the libraries
#   ./build.sh test [cmake options]    also the tests, which it then runs
set -euo pipefail
cd "$(dirname "$0")"

packages=(g++ cmake ninja-build python3 bison re2c spirv-headers spirv-tools robin-map-dev nlohmann-json3-dev
          libutfcpp-dev libxxhash-dev)
tests=OFF
if [[ ${1:-} == test ]]; then
    shift
    tests=ON
    packages+=(libgtest-dev libgmock-dev libbenchmark-dev libvulkan-dev mesa-vulkan-drivers git make pkgconf spirv-cross)
fi

if command -v apt-get >/dev/null; then
    cmake/install-packages.sh "${packages[@]}"
else
    missing=()
    for program in c++ cmake ninja python3 bison re2c; do
        command -v "$program" >/dev/null || missing+=("$program")
    done
    echo "Kiln needs what Debian packages as: ${packages[*]}. CMake names any library that it does not find."
    if ((${#missing[@]})); then
        echo "These programs are missing: ${missing[*]}" >&2
        exit 1
    fi
fi

configure=(cmake --preset release --log-level=WARNING "-DKILN_BUILD_TESTS=$tests" "$@")
"${configure[@]}" >/dev/null

# GCC first builds a Kiln that records where its time goes. Delete build/profile to record it again.
if [[ ! -d build/profile ]] && grep -qs 'COMPILER_ID "GNU"' build/CMakeFiles/*/CMakeCXXCompiler.cmake; then
    "${configure[@]}" -DKILN_PROFILE=record >/dev/null
    cmake --build --preset release --target kiln_program
    python3 cmake/train.py build/bin/kiln
fi
"${configure[@]}" "-DKILN_PROFILE=$([[ -d build/profile ]] && echo use)" >/dev/null
cmake --build --preset release
if [[ $tests == ON ]]; then
    ctest --preset release --parallel "$(getconf _NPROCESSORS_ONLN)"
fi
