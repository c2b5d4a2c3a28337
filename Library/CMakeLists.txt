# The static library `kiln` and the shared `kiln_shared` hold the same objects: the three layers and this folder's.
file(GLOB sources CONFIGURE_DEPENDS Core/*.cpp Files/*.cpp Messages/*.cpp)
add_library(kiln_library OBJECT ${sources})
kiln_configure_target(kiln_library)
target_include_directories(kiln_library PRIVATE . include)
target_compile_definitions(kiln_library PRIVATE KILN_BUILDING_LIBRARY)
set_source_files_properties(Core/Compiler.cpp PROPERTIES COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
target_link_libraries(kiln_library PRIVATE kiln_frontend kiln_spirvgen nlohmann_json::nlohmann_json)

find_package(Threads REQUIRED)

# kiln_add_library(target STATIC|SHARED sources...): a library that contains the whole compiler.
function(kiln_add_library target type)
    add_library(${target} ${type} ${ARGN})
    add_library(Kiln::${target} ALIAS ${target})
    foreach(layer kiln_ir kiln_frontend kiln_spirvgen kiln_library)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${layer}>)
    endforeach()
    kiln_configure_target(${target})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/Library/include>
                                                $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/IR/include>)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_link_libraries(${target} PRIVATE Threads::Threads)
    if(KILN_WITH_SPIRV_TOOLS)
        target_link_libraries(${target} PRIVATE SPIRV-Tools-opt)
    endif()
endfunction()

kiln_add_library(kiln STATIC)
