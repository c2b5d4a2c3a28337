# Profile-guided and link-time optimization with GCC. build.sh builds the program with KILN_PROFILE=record, runs
# train.py, and builds everything with KILN_PROFILE=use.

set(compiler_objects kiln_ir kiln_frontend kiln_spirvgen kiln_library)
set(profile ${PROJECT_BINARY_DIR}/profile)

if(KILN_PROFILE STREQUAL "record")
    foreach(target IN LISTS compiler_objects ITEMS kiln_program)
        target_compile_options(${target} PRIVATE -fprofile-generate=${profile})
    endforeach()
    target_link_options(kiln_program PRIVATE -fprofile-generate)
elseif(KILN_PROFILE STREQUAL "use")
    # A function that has changed since the profile was recorded is compiled without it.
    foreach(target IN LISTS compiler_objects ITEMS kiln_program)
        target_compile_options(${target} PRIVATE -fprofile-use=${profile} -Wno-missing-profile -Wno-coverage-mismatch
                                                 -fprofile-correction -flto -ffat-lto-objects)
    endforeach()
    foreach(target IN LISTS compiler_objects)
        target_sources(kiln_program PRIVATE $<TARGET_OBJECTS:${target}>)
    endforeach()
    target_link_options(kiln_program PRIVATE -flto=auto -w)
    foreach(target IN LISTS KILN_LIBRARY_TARGETS)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL SHARED_LIBRARY)
            target_link_options(${target} PRIVATE -flto=auto -w)
        endif()
    endforeach()
endif()
