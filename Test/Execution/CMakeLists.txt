# Tests that run compiled shaders on lavapipe. They validate each module, so they need SPIRV-Tools.
if(NOT KILN_WITH_SPIRV_TOOLS OR CMAKE_CROSSCOMPILING)
    return()
endif()
find_package(Vulkan REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kiln_execution_tests ${sources})
kiln_configure_target(kiln_execution_tests)
set_target_properties(kiln_execution_tests PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_include_directories(kiln_execution_tests SYSTEM PRIVATE ${SPIRV_GRAMMAR_DIR})
target_link_libraries(kiln_execution_tests PRIVATE kiln GTest::gtest Vulkan::Vulkan)

foreach(suite Glsl Hlsl Assembly ControlFlow Expressions Precision)
    add_test(NAME execution.${suite} COMMAND kiln_execution_tests --gtest_filter=${suite}.*)
    # The driver's time goes into compiling, and no shader is run twice.
    set_tests_properties(execution.${suite} PROPERTIES LABELS execution
                                                       ENVIRONMENT "GALLIVM_PERF=nopt;MESA_SHADER_CACHE_DISABLE=true")
endforeach()
