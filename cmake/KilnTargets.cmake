# How Kiln's own targets are built.

# Warnings and code generation settings, for every target of the project.
function(kiln_configure_target target)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                               COMPILE_WARNING_AS_ERROR ${KILN_WERROR})
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL EXECUTABLE)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
        # GCC 12 sees overlaps in std::string (its bug 105329), and Bison writes empty bodies.
        target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-empty-body>")
        # std::stable_sort of libstdc++ 12 calls a deprecated function, which only clang reports.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()
    if(type STREQUAL STATIC_LIBRARY AND KILN_PROFILE STREQUAL "use")
        # An archive keeps only machine code, which any compiler can link.
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                           COMMAND ${CMAKE_OBJCOPY} -R .gnu.lto_* -R .gnu.debuglto_* $<TARGET_FILE:${target}>)
    endif()
endfunction()

# An object library of every source file below the current folder. The folder is its include root, so a layer sees
# only the headers of the layers that it links. Subfolders with a CMakeLists.txt add generated sources to it.
function(kiln_add_layer target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(${target} OBJECT ${sources})
    kiln_configure_target(${target})
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${KILN_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source})
        cmake_path(REMOVE_FILENAME folder)
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS CMakeLists.txt)
    list(REMOVE_ITEM lists ${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# kiln_generate(layer OUTPUT names... COMMAND words... DEPENDS files...)
# Runs the command in the current binary folder, where it writes the outputs, before the layer is compiled.
# A header generated for Frontend/Foo is included as "Foo/Name.h"; generated .cpp files join the layer.
function(kiln_generate layer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OUTPUT;COMMAND;DEPENDS")
    list(GET arg_OUTPUT 0 first)
    file(RELATIVE_PATH name ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/${first})
    string(MAKE_C_IDENTIFIER "kiln_generate_${name}" step)
    list(TRANSFORM arg_OUTPUT PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
    add_custom_command(OUTPUT ${arg_OUTPUT} COMMAND ${arg_COMMAND} DEPENDS ${arg_DEPENDS} VERBATIM)
    add_custom_target(${step} DEPENDS ${arg_OUTPUT})
    add_dependencies(${layer} ${step})
    target_sources(${layer} PRIVATE ${arg_OUTPUT})
endfunction()
