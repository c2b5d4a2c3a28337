#!/usr/bin/env bash
# Runs clang-tidy on everything that the given build folder compiles, but for generated code.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1

# Only GCC knows the options of its profiles.
mkdir -p "$build/tidy"
sed -E 's/ -(fprofile-[^ ]*|flto|ffat-lto-objects)//g' "$build/compile_commands.json" >"$build/tidy/compile_commands.json"

sed -nE 's/^ *"file": "(.*)",?$/\1/p' "$build/compile_commands.json" | sort -u | while read -r file; do
    if [[ $file != "$PWD/$build/"* || $file == */Unity/* ]]; then printf '%s\0' "$file"; fi
done | xargs -0 -P "$(nproc)" -n 1 clang-tidy-19 -p "$build/tidy" --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations --extra-arg=-fno-caret-diagnostics
echo "clang-tidy found nothing"
