/* Takes the static constructors of SPIRV-Tools out of the program's start-up, where they are a tenth of a small
   compilation's time. SpirvTools.cpp runs them before its first call. */
SECTIONS {
    .kiln_deferred_constructors : ALIGN(8) {
        kilnDeferredConstructors = .;
        KEEP(*libSPIRV-Tools*.a:*(.init_array))
        kilnDeferredConstructorsEnd = .;
    }
} INSERT AFTER .fini_array;
