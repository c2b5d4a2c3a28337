// Compiles GLSL from memory, and then walks its typed tree as an editor would.
#include <kiln/ast.hpp>
#include <kiln/kiln.hpp>

#include <cstdio>

namespace {

constexpr char shader[] = R"(#version 450
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
float light(vec3 n) { return max(n.z, 0.0); }
void main() { color = vec4(light(normalize(normal))); }
)";

struct CallLister : kiln::AstVisitor {
    bool enter(const kiln::AstNode& node) override {
        if (node.kind == kiln::AstKind::Call || node.kind == kiln::AstKind::BuiltinCall)
            std::printf("line %u calls %s, which gives %s\n", node.location.line, node.name.c_str(), node.type.c_str());
        return true;
    }
};

} // namespace

int main() {
    const kiln::Source source{"lit.frag", shader, kiln::Stage::Fragment};
    kiln::Compiler compiler;
    const kiln::Result result = compiler.compile(source);
    std::fputs(kiln::formatDiagnostics(result.diagnostics).c_str(), stderr);
    std::printf("%zu words\n", result.words().size());

    CallLister lister;
    return result && compiler.inspect(source, lister) ? 0 : 1;
}
