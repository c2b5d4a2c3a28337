# Tests of the program on inputs that are too large or too odd to keep as files.
if(NOT TARGET kiln_program OR NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

# The bounds on stack, time and memory hold for optimized builds without sanitizers.
if(NOT CMAKE_BUILD_TYPE MATCHES "Rel" OR CMAKE_CXX_FLAGS MATCHES "sanitize")
    set(unbounded --unbounded)
endif()
add_test(NAME limits COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/limits.py $<TARGET_FILE:kiln_program>
                             ${unbounded})
add_test(NAME saved_files COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/saved_files.py
                                  $<TARGET_FILE:kiln_program>)
