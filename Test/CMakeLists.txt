find_package(GTest REQUIRED)

set(KILN_PEERS_PREFIX "" CACHE PATH "A conda prefix with current spirv-tools, spirv-headers, shaderc and glslang")
if(KILN_PEERS_PREFIX)
    set(KILN_SPIRV_VAL ${KILN_PEERS_PREFIX}/bin/spirv-val)
    set(KILN_SPIRV_DIS ${KILN_PEERS_PREFIX}/bin/spirv-dis)
else()
    find_program(KILN_SPIRV_VAL spirv-val REQUIRED)
    find_program(KILN_SPIRV_DIS spirv-dis REQUIRED)
endif()

set(run_shaders ${CMAKE_COMMAND} -E env KILN_SPIRV_VAL=${KILN_SPIRV_VAL} KILN_SPIRV_DIS=${KILN_SPIRV_DIS}
                ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run_shaders.py
                --kiln ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kiln)
file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/Shaders Shaders/*)
foreach(area IN LISTS areas)
    add_test(NAME shaders.${area} COMMAND ${run_shaders} ${area})
endforeach()
add_custom_target(update_golden_files COMMAND ${run_shaders} --update DEPENDS kiln_program VERBATIM)

add_test(NAME every_diagnostic_is_tested COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_diagnostics.py)
add_test(NAME extension_table_is_current COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_extension_table.py)

if(KILN_PEERS_PREFIX)
    add_test(NAME newer_enumerants COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/IR/Spirv/check_newer_enumerants.py
                                           ${KILN_PEERS_PREFIX}/include/spirv/unified1)
endif()

# Links the library, and lets the target include the headers of its layers.
function(kiln_link_internals target)
    target_link_libraries(${target} PRIVATE kiln)
    target_compile_definitions(${target} PRIVATE KILN_TEST_FOLDER="${PROJECT_SOURCE_DIR}/Test"
                                                 $<TARGET_PROPERTY:kiln_spirvgen,INTERFACE_COMPILE_DEFINITIONS>)
    foreach(layer kiln_frontend kiln_spirvgen)
        target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${layer},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
