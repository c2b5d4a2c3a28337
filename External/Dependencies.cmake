# Finds what Kiln is built with. build.sh names the Debian packages.

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(BISON 3.8 REQUIRED)
find_program(RE2C_EXECUTABLE re2c REQUIRED)

find_package(tsl-robin-map REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The enumerants are generated from SPIRV-Headers' machine-readable grammars.
find_path(SPIRV_GRAMMAR_DIR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)
if(KILN_WITH_SPIRV_TOOLS)
    find_package(SPIRV-Tools REQUIRED)
    find_package(SPIRV-Tools-opt REQUIRED)
endif()
