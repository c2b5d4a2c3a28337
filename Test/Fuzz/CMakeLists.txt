# libFuzzer targets; docs/fuzzing.md says how to run them.
option(KILN_BUILD_FUZZERS "Build the libFuzzer targets (needs clang and -fsanitize=fuzzer-no-link)" OFF)
if(NOT KILN_BUILD_FUZZERS)
    return()
endif()

foreach(name Preprocessor Glsl Hlsl)
    string(TOLOWER kiln_fuzz_${name} target)
    add_executable(${target} Fuzz${name}.cpp CustomMutator.cpp Mutator.cpp Properties.cpp)
    kiln_configure_target(${target})
    target_link_libraries(${target} PRIVATE kiln)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
