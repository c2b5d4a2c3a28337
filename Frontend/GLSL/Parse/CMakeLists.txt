include(../../Syntax/Grammar.cmake)
kiln_add_grammar(kiln_glsl_)
