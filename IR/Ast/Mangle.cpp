#include "Ast/Mangle.h"

#include "Dump/TypeDump.h"

namespace kiln::ir {

std::string_view mangledName(Compilation& compilation, const Function& function) {
    std::string text(function.name.text());
    text += '(';
    for (const Variable* parameter : function.parameters) {
        mangleType(parameter->type, text);
        text += ';';
    }
    return compilation.arena.text(text);
}

} // namespace kiln::ir
