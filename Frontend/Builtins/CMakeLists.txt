set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(spirv ${PROJECT_SOURCE_DIR}/IR/Spirv)
file(GLOB scripts CONFIGURE_DEPENDS *.py)

# The first file of each language holds the sets and gates that the others share.
set(Glsl glsl-gates glsl-math glsl-bits glsl-textures glsl-memory glsl-subgroups glsl-stages glsl-rays glsl-cooperative)
set(Hlsl hlsl-math hlsl-parallel)

foreach(language Glsl Hlsl)
    list(TRANSFORM ${language} REPLACE "(.+)" "${here}/Descriptions/\\1.def" OUTPUT_VARIABLE descriptions)
    kiln_generate(kiln_frontend
        OUTPUT ${language}Table.inc ${language}Gates.inc
        COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${spirv}
                ${Python3_EXECUTABLE} -B ${here}/generate.py ${SPIRV_GRAMMAR_DIR} ${language} ${descriptions}
        DEPENDS ${scripts} ${descriptions} ${spirv}/spirv_grammar.py ${spirv}/NewerEnumerants.txt)
endforeach()
