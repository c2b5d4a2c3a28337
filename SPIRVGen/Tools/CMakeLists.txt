if(KILN_WITH_SPIRV_TOOLS)
    target_compile_definitions(kiln_spirvgen PUBLIC KILN_WITH_SPIRV_TOOLS)
    target_link_libraries(kiln_spirvgen PRIVATE SPIRV-Tools-opt)
endif()
