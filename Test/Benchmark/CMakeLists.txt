find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kiln_benchmark ${sources})
kiln_configure_target(kiln_benchmark)
kiln_link_internals(kiln_benchmark)
target_link_libraries(kiln_benchmark PRIVATE benchmark::benchmark_main)
