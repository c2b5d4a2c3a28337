# kiln_add_grammar(prefix)
# Generates the function <prefix>parse from Shared.y followed by the current folder's Grammar.y.
function(kiln_add_grammar prefix)
    set(parts ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Shared.y ${CMAKE_CURRENT_SOURCE_DIR}/Grammar.y)
    kiln_generate(kiln_frontend OUTPUT Grammar.cpp DEPENDS ${parts}
                  COMMAND ${CMAKE_COMMAND} -E cat ${parts} > Whole.y
                          && ${BISON_EXECUTABLE} -Werror --no-lines --name-prefix=${prefix} -o Grammar.cpp Whole.y)
endfunction()
