# Tests of the libraries through their public headers alone, and the examples that embed them.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

function(kiln_add_embedding_test name source library)
    add_executable(kiln_${name}_tests ${source})
    kiln_configure_target(kiln_${name}_tests)
    set_target_properties(kiln_${name}_tests PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_link_libraries(kiln_${name}_tests PRIVATE ${library} GTest::gtest_main)
    target_compile_definitions(kiln_${name}_tests PRIVATE $<$<BOOL:${KILN_WITH_SPIRV_TOOLS}>:KILN_WITH_SPIRV_TOOLS>)
    add_test(NAME embedding.${name} COMMAND kiln_${name}_tests)
endfunction()

kiln_add_embedding_test(interface InterfaceTest.cpp kiln_shared)

# These compile against the real headers. Only those two folders of the prefix are put on the include path, since it
# also has its own copies of system libraries' headers.
if(KILN_PEERS_PREFIX)
    set(peer_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
    file(MAKE_DIRECTORY ${peer_headers})
    kiln_add_embedding_test(shaderc ShadercTest.cpp kiln_shaderc)
    kiln_add_embedding_test(glslang GlslangTest.cpp kiln_glslang_static)
    foreach(peer shaderc glslang)
        file(CREATE_LINK ${KILN_PEERS_PREFIX}/include/${peer} ${peer_headers}/${peer} SYMBOLIC)
        target_include_directories(kiln_${peer}_tests SYSTEM PRIVATE ${peer_headers})
    endforeach()
    add_test(NAME embedding.every_function_is_exported
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py ${KILN_PEERS_PREFIX}/include
                     $<TARGET_FILE:kiln_shaderc> $<TARGET_FILE:kiln_glslang>)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/Examples/Library Examples)
foreach(example compile_from_c compile_from_cpp live_reload)
    kiln_configure_target(${example})
    set_target_properties(${example} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()
add_test(NAME example.c COMMAND compile_from_c)
add_test(NAME example.cpp COMMAND compile_from_cpp)
set_tests_properties(example.c PROPERTIES PASS_REGULAR_EXPRESSION "\"name\": \"tint\"")
set_tests_properties(example.cpp PROPERTIES PASS_REGULAR_EXPRESSION "line 5 calls normalize, which gives vec3")
