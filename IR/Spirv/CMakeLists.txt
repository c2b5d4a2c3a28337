set(here ${CMAKE_CURRENT_SOURCE_DIR})
kiln_generate(kiln_ir
    OUTPUT Spirv.h SpirvTables.inc
    COMMAND ${Python3_EXECUTABLE} -B ${here}/generate.py ${SPIRV_GRAMMAR_DIR}
    DEPENDS ${here}/generate.py ${here}/spirv_grammar.py ${here}/NewerEnumerants.txt
            ${SPIRV_GRAMMAR_DIR}/spirv.core.grammar.json)
