# Tests that run the program as a user does. Each file is a Python unittest module.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_(.*)\\.py$" "program.\\1" name ${module})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set(environment KILN_BUILD=${PROJECT_BINARY_DIR} KILN_PEERS_PREFIX=${KILN_PEERS_PREFIX} CC=${CMAKE_C_COMPILER}
                    CXX=${CMAKE_CXX_COMPILER} KILN_WITH_SPIRV_TOOLS=$<BOOL:${KILN_WITH_SPIRV_TOOLS}>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

set_tests_properties(program.live_reload PROPERTIES LABELS execution)
set_tests_properties(program.fetched_package PROPERTIES LABELS slow TIMEOUT 3600)
# Programs built with other flags can't link libraries that have a sanitizer's instrumentation.
if(CMAKE_CXX_FLAGS MATCHES "sanitize" OR NOT KILN_INSTALL)
    set_tests_properties(program.installed_package program.fetched_package PROPERTIES DISABLED ON)
endif()

add_custom_target(update_flag_tables
                  COMMAND ${CMAKE_COMMAND} -E env KILN_BUILD=${PROJECT_BINARY_DIR}
                          ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/flag_tables.py
                  DEPENDS kiln_program VERBATIM)
