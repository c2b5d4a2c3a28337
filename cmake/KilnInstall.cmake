# What other projects get: kiln_add_shaders, the installed files, their CMake and pkg-config packages, and the archive.

include(${CMAKE_CURRENT_LIST_DIR}/KilnShaders.cmake)

option(KILN_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(KILN_INSTALL_TOOL_LINKS "Also install the program as glslang, glslangValidator, glslc and dxc" OFF)
if(NOT KILN_INSTALL)
    return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Kiln)

install(TARGETS kiln_program ${KILN_LIBRARY_TARGETS} EXPORT KilnImports INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY IR/include/ Library/include/ TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(EXPORT KilnImports NAMESPACE Kiln:: DESTINATION ${cmake_folder})

configure_file(cmake/KilnConfig.cmake.in ${package}/KilnConfig.cmake @ONLY)
write_basic_package_version_file(${package}/KilnConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${package}/KilnConfig.cmake ${package}/KilnConfigVersion.cmake cmake/KilnShaders.cmake
        DESTINATION ${cmake_folder})

# The .pc files find the prefix from their own place, so that the archive works wherever it is unpacked.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE prefix_from_pkgconfig)
set(private_libraries "-lstdc++ -lm -pthread")
if(KILN_WITH_SPIRV_TOOLS)
    string(PREPEND private_libraries "-lSPIRV-Tools-opt -lSPIRV-Tools ")
endif()
foreach(library kiln kiln_shaderc kiln_glslang)
    configure_file(cmake/kiln.pc.in ${package}/${library}.pc @ONLY)
    install(FILES ${package}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(links COMPONENT tool_links)
if(NOT KILN_INSTALL_TOOL_LINKS)
    list(APPEND links EXCLUDE_FROM_ALL)
endif()
foreach(name glslang glslangValidator glslc dxc)
    if(WIN32)
        install(PROGRAMS $<TARGET_FILE:kiln_program> TYPE BIN RENAME ${name}.exe ${links})
    else()
        file(CREATE_LINK kiln ${package}/${name} SYMBOLIC)
        install(FILES ${package}/${name} TYPE BIN ${links})
    endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
