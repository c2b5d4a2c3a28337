# Programs that embed Kiln. This folder builds with Kiln's tests, or alone against an installed Kiln.
cmake_minimum_required(VERSION 3.25)
project(KilnExamples LANGUAGES C CXX)
if(NOT TARGET Kiln::kiln)
    find_package(Kiln REQUIRED)
endif()

add_executable(compile_from_c compile.c)
target_link_libraries(compile_from_c PRIVATE Kiln::kiln_shared)

add_executable(compile_from_cpp compile.cpp)
target_link_libraries(compile_from_cpp PRIVATE Kiln::kiln_shared)

find_package(Vulkan REQUIRED)
add_executable(live_reload live_reload.cpp)
target_link_libraries(live_reload PRIVATE Kiln::kiln_shared Vulkan::Vulkan)
