kiln_add_layer(kiln_ir)
target_include_directories(kiln_ir PUBLIC include)
target_link_libraries(kiln_ir PUBLIC tsl::robin_map)
target_include_directories(kiln_ir SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
