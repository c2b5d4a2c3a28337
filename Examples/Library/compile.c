/* Compiles HLSL from memory, with an include that comes from memory too, and prints the module's interface. */
#include <kiln/kiln.h>

#include <stdio.h>
#include <string.h>

static const char shader[] = "#include \"material.hlsli\"\n"
                             "float4 PSMain(float3 normal : NORMAL) : SV_Target { return tint * normal.z; }\n";
static const char material[] = "cbuffer Material : register(b0) { float4 tint; };\n";

static bool include(void* context, const char* name, const char* includer, bool is_angled, kiln_include* found) {
    (void)context, (void)includer, (void)is_angled;
    found->text = material;
    found->size = strlen(material);
    return strcmp(name, "material.hlsli") == 0;
}

int main(void) {
    kiln_options* options = kiln_options_create();
    kiln_options_set(options, KILN_OPTION_HLSL, 1);
    kiln_options_set(options, KILN_OPTION_OPTIMIZE, 1);
    kiln_options_set(options, KILN_OPTION_REFLECTION, 1);
    kiln_options_set_entry_point(options, "PSMain");
    kiln_options_set_include_callback(options, include, NULL);

    kiln_compiler* compiler = kiln_compiler_create();
    kiln_result* result = kiln_compile(compiler, "lit.hlsl", shader, strlen(shader), KILN_STAGE_FRAGMENT, options);
    const kiln_status status = kiln_result_status(result);
    fputs(kiln_result_text(result, KILN_TEXT_MESSAGES), stderr);
    printf("%zu words\n%s", kiln_result_word_count(result), kiln_result_text(result, KILN_TEXT_REFLECTION));

    kiln_result_destroy(result);
    kiln_compiler_destroy(compiler);
    kiln_options_destroy(options);
    return status != KILN_SUCCESS;
}
