# A project of its own, which compiles its shaders with an installed Kiln, or with one that it fetches:
#   cmake -B build -DCMAKE_PREFIX_PATH=<where Kiln is installed>
#   cmake -B build -DKILN_GIT_URL=<Kiln's repository>
cmake_minimum_required(VERSION 3.25)
project(ShaderPipeline LANGUAGES C CXX)

if(KILN_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Kiln GIT_REPOSITORY "${KILN_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Kiln)
else()
    find_package(Kiln REQUIRED)
endif()

kiln_add_shaders(blur SOURCES shaders/blur.frag PERMUTATIONS TAPS=3,9 OPTIONS -O EMBED)
kiln_add_shaders(fullscreen SOURCES shaders/fullscreen.vert EMBED)
kiln_add_shaders(tonemap SOURCES shaders/tonemap.hlsl DRIVER dxc OPTIONS -T cs_6_0 -E Tonemap REFLECT)

add_executable(pipeline main.cpp)
target_link_libraries(pipeline PRIVATE blur fullscreen Kiln::kiln)
