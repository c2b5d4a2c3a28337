// run: -C
#version 460
#extension GL_EXT_control_flow_attributes : require
uniform int mode;
float value() { return; } // error: ReturnWithoutValue
void nothing() { return 1; } // error: GlslReturnInVoid
void main() {
    break; // error: MisplacedJump
    case 1: ; // error: MisplacedCase
    switch (1.0) { default: break; } // error: GlslSwitchNotInteger
    switch (mode) { // error: EmptyLastCase
        nothing(); // error: StatementBeforeCase
    case mode: continue; // error: CaseNotConstant, MisplacedJump
    case 2:
    case 1 + 1: // error: DuplicateCase
    default:
    default: // error: DuplicateCase
    }
    [[flatten]] for (;;) {} // warning: GlslAttributeIgnored
    [[dependency_length(0)]] for (;;) {} // error: GlslAttributeArguments
    [[peel_count(mode)]] for (;;) {} // error: GlslNotConstantInteger
}
