#!/usr/bin/env bash
# Runs clang-tidy on every source file of the project that the given build folder compiles.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1

git ls-files '*.c' '*.cpp' | while read -r file; do
    if grep -qF "\"$PWD/$file\"" "$build/compile_commands.json"; then echo "$file"; fi
done | xargs -P "$(nproc)" -n 4 clang-tidy-19 -p "$build" --quiet --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-ignored-optimization-argument --extra-arg=-Wno-deprecated-declarations \
    --extra-arg=-fno-caret-diagnostics
echo "clang-tidy found nothing"
