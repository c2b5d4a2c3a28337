set(scanner ${CMAKE_CURRENT_SOURCE_DIR}/Scanner.re)
kiln_generate(kiln_frontend OUTPUT Scanner.cpp DEPENDS ${scanner}
              COMMAND ${RE2C_EXECUTABLE} --bit-vectors --no-generation-date -W -Werror -o Scanner.cpp ${scanner})
