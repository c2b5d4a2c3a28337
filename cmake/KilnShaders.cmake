# kiln_add_shaders(<target> SOURCES <file>...
#                  [DRIVER glslang|glslc|dxc] [OPTIONS <flag>...] [DEFINES <NAME=value>...]
#                  [INCLUDE_DIRECTORIES <folder>...] [PERMUTATIONS <NAME=value,value...>...]
#                  [OUTPUT_DIRECTORY <folder>] [EMBED] [REFLECT])
#
# Compiles each source, once for each permutation, as part of the default build. docs/build-systems.md has the details.

# Sets `result` to every combination of the permutations' values, each as "=A=1=B=2"; to "=" if there are none.
function(_kiln_expand_permutations result)
    set(combinations "=")
    foreach(permutation IN LISTS ARGN)
        if(NOT permutation MATCHES "^([A-Za-z_][A-Za-z0-9_]*)=([^=]+)$")
            message(FATAL_ERROR "kiln_add_shaders: '${permutation}' is not of the form NAME=value,value")
        endif()
        set(name ${CMAKE_MATCH_1})
        string(REPLACE "," ";" values "${CMAKE_MATCH_2}")
        set(expanded "")
        foreach(combination IN LISTS combinations)
            foreach(value IN LISTS values)
                list(APPEND expanded "${combination}=${name}=${value}")
            endforeach()
        endforeach()
        set(combinations "${expanded}")
    endforeach()
    set(${result} "${combinations}" PARENT_SCOPE)
endfunction()

function(kiln_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;REFLECT" "DRIVER;OUTPUT_DIRECTORY"
                          "SOURCES;OPTIONS;DEFINES;INCLUDE_DIRECTORIES;PERMUTATIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "kiln_add_shaders: expected a target's name, and SOURCES followed by files")
    endif()
    if(NOT arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY ${target})
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

    set(flags ${arg_OPTIONS})
    set(output_flag -o)
    if(arg_DRIVER STREQUAL "dxc")
        set(output_flag -spirv -Fo)
    endif()
    if(arg_DRIVER)
        list(PREPEND flags --driver=${arg_DRIVER})
    endif()
    foreach(define IN LISTS arg_DEFINES)
        list(APPEND flags "-D${define}")
    endforeach()
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder)
        list(APPEND flags "-I${folder}")
    endforeach()
    _kiln_expand_permutations(combinations ${arg_PERMUTATIONS})

    set(modules "")
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source FILENAME file_name)
        foreach(combination IN LISTS combinations)
            string(REGEX MATCHALL "[^=]+=[^=]+" macros "${combination}")
            string(JOIN "." name "${file_name}" ${macros})
            string(REPLACE "=" "_" name "${name}")
            list(TRANSFORM macros PREPEND -D)

            set(stem "${arg_OUTPUT_DIRECTORY}/${name}")
            if("${stem}.spv" IN_LIST modules)
                message(FATAL_ERROR "kiln_add_shaders: two sources of '${target}' are named ${file_name}")
            endif()
            list(APPEND modules "${stem}.spv")
            set(outputs "${stem}.spv")
            set(output_flags ${output_flag} "${stem}.spv" --depfile "${stem}.d")
            if(arg_EMBED)
                string(MAKE_C_IDENTIFIER "${name}" array)
                list(APPEND outputs "${stem}.h")
                list(APPEND output_flags --header "${stem}.h" ${array})
            endif()
            if(arg_REFLECT)
                list(APPEND outputs "${stem}.json")
                list(APPEND output_flags --reflect "${stem}.json")
            endif()
            add_custom_command(OUTPUT ${outputs}
                               COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_DIRECTORY}"
                               COMMAND Kiln::program ${flags} ${macros} "${source}" ${output_flags}
                               DEPENDS "${source}" Kiln::program
                               DEPFILE "${stem}.d"
                               COMMENT "Compiling shader ${name}"
                               VERBATIM)
        endforeach()
    endforeach()

    add_custom_target(${target}_modules ALL DEPENDS ${modules})
    add_library(${target} INTERFACE)
    add_dependencies(${target} ${target}_modules)
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${arg_OUTPUT_DIRECTORY}>")
    set_target_properties(${target} PROPERTIES KILN_MODULES "${modules}")
endfunction()
