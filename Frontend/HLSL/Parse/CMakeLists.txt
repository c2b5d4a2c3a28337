include(../../Syntax/Grammar.cmake)
kiln_add_grammar(kiln_hlsl_)
