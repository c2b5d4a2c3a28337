/* Kiln's C interface. It is stable: later versions only add functions and enumerators.
 *
 *     kiln_compiler* compiler = kiln_compiler_create();
 *     kiln_result* result = kiln_compile(compiler, "blur.frag", text, size, KILN_STAGE_FRAGMENT, NULL);
 *     if (kiln_result_status(result) != KILN_SUCCESS) puts(kiln_result_text(result, KILN_TEXT_MESSAGES));
 *     upload(kiln_result_words(result), kiln_result_word_count(result));
 *     kiln_result_destroy(result);
 *
 * Use one compiler on each thread. Any number of threads may read one options object or result at once.
 * A function that makes an object returns NULL if memory runs out, and every function accepts that NULL. */
#ifndef KILN_H
#define KILN_H

#include <kiln/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_compiler kiln_compiler;
typedef struct kiln_options kiln_options;
typedef struct kiln_result kiln_result;

typedef enum kiln_stage {
    KILN_STAGE_VERTEX,
    KILN_STAGE_TESS_CONTROL,
    KILN_STAGE_TESS_EVALUATION,
    KILN_STAGE_GEOMETRY,
    KILN_STAGE_FRAGMENT,
    KILN_STAGE_COMPUTE,
    KILN_STAGE_TASK,
    KILN_STAGE_MESH,
    KILN_STAGE_RAY_GENERATION,
    KILN_STAGE_INTERSECTION,
    KILN_STAGE_ANY_HIT,
    KILN_STAGE_CLOSEST_HIT,
    KILN_STAGE_MISS,
    KILN_STAGE_CALLABLE,
    KILN_STAGE_LIBRARY, /* HLSL's lib_6_x */
    KILN_STAGE_MAX_ENUM = 0x7FFFFFFF
} kiln_stage;

typedef enum kiln_status {
    KILN_SUCCESS,
    KILN_COMPILE_ERROR,
    KILN_LINK_ERROR,
    KILN_INVALID_MODULE,
    KILN_INTERNAL_ERROR /* also for a NULL result */
} kiln_status;

/* Options whose value is a number. Those without a comment are switches, off by default. */
typedef enum kiln_option {
    KILN_OPTION_HLSL,         /* 1: the source is HLSL, with DXC's conventions; 0: GLSL */
    KILN_OPTION_VULKAN,       /* 10 (the default) to 14; also sets the newest SPIR-V version that goes with it */
    KILN_OPTION_OPENGL,       /* 1: SPIR-V for OpenGL */
    KILN_OPTION_SPIRV,        /* 10 to 16 */
    KILN_OPTION_OPTIMIZE,     /* 0: no; 1: for speed; 2: for size */
    KILN_OPTION_DEBUG,        /* 0: names; 1: also lines and source; 2: NonSemantic.Shader.DebugInfo.100 */
    KILN_OPTION_HLSL_VERSION, /* 2016, 2017, 2018 or 2021 (the default) */
    KILN_OPTION_SHADER_MODEL, /* 60 to 69 */
    KILN_OPTION_HLSL_LAYOUT,  /* 0: DXC's default; 1: Direct3D's; 2: std140 and std430; 3: scalar */
    KILN_OPTION_HLSL_16BIT_TYPES,
    KILN_OPTION_HLSL_ROW_MAJOR,
    KILN_OPTION_STRIP_NAMES,
    KILN_OPTION_AUTO_BINDINGS,
    KILN_OPTION_AUTO_LOCATIONS,
    KILN_OPTION_PRESERVE_BINDINGS,
    KILN_OPTION_PRESERVE_INTERFACE,
    KILN_OPTION_INVERT_Y,
    KILN_OPTION_NO_WARNINGS,
    KILN_OPTION_WARNINGS_AS_ERRORS,
    KILN_OPTION_VALIDATE,
    /* Each of these makes the result's text of that name. */
    KILN_OPTION_TREE,
    KILN_OPTION_LISTING,
    KILN_OPTION_ASSEMBLY,
    KILN_OPTION_REFLECTION,
    KILN_OPTION_MAX_ENUM = 0x7FFFFFFF
} kiln_option;

typedef enum kiln_text {
    KILN_TEXT_MESSAGES, /* all diagnostics, as the program prints them */
    KILN_TEXT_PREPROCESSED,
    KILN_TEXT_TREE,
    KILN_TEXT_LISTING,
    KILN_TEXT_ASSEMBLY,
    KILN_TEXT_REFLECTION, /* JSON */
    KILN_TEXT_QUERY,      /* of glslang's -q */
    KILN_TEXT_MAX_ENUM = 0x7FFFFFFF
} kiln_text;

typedef enum kiln_severity { KILN_NOTE, KILN_WARNING, KILN_ERROR } kiln_severity;

/* Its strings last as long as the result. Lines and columns count from 1; column 0 means the file as a whole. */
typedef struct kiln_diagnostic {
    kiln_severity severity;
    const char* name;
    const char* message;
    const char* file;
    uint32_t line;
    uint32_t column;
    uint32_t end_column;
} kiln_diagnostic;

/* Its strings must last until the next call of the callback, or the end of the compilation. */
typedef struct kiln_include {
    const char* path; /* as diagnostics and dependencies name it; the requested name if left NULL */
    const char* text;
    size_t size;
} kiln_include;

/* Fills `found` and returns true, or returns false if there is no such file. */
typedef bool (*kiln_include_callback)(void* context, const char* name, const char* includer, bool is_angled,
                                      kiln_include* found);

KILN_API const char* kiln_version(void);

KILN_API kiln_compiler* kiln_compiler_create(void);
KILN_API void kiln_compiler_destroy(kiln_compiler* compiler);

/* The setters copy their strings. They return false, and change nothing, for a value that they can't take. */
KILN_API kiln_options* kiln_options_create(void);
KILN_API void kiln_options_destroy(kiln_options* options);
KILN_API bool kiln_options_set(kiln_options* options, kiln_option option, int value);
KILN_API bool kiln_options_set_entry_point(kiln_options* options, const char* name);
KILN_API bool kiln_options_define(kiln_options* options, const char* name, const char* value);
KILN_API bool kiln_options_add_include_directory(kiln_options* options, const char* directory);
/* Replaces the file system as the source of includes. */
KILN_API bool kiln_options_set_include_callback(kiln_options* options, kiln_include_callback callback, void* context);
/* Adds `shift` to the bindings of HLSL's 'b', 's', 't' or 'u' registers, in one space or, for -1, in all. */
KILN_API bool kiln_options_shift_registers(kiln_options* options, char letter, int space, int shift);
/* `name` is as in `kiln -c`, such as "MaxDrawBuffers". */
KILN_API bool kiln_options_set_limit(kiln_options* options, const char* name, int value);

/* `options` may be NULL: GLSL for Vulkan 1.0. */
KILN_API kiln_result* kiln_compile(kiln_compiler* compiler, const char* path, const char* text, size_t size,
                                   kiln_stage stage, const kiln_options* options);
KILN_API kiln_result* kiln_preprocess(kiln_compiler* compiler, const char* path, const char* text, size_t size,
                                      kiln_stage stage, const kiln_options* options);

/* Compiles `text` as a command line says, which reaches every option of every dialect. `words` starts with the name of
 * the program ("kiln", "glslang", "glslc" or "dxc") and names one input, which `text` stands for. SPIR-V is made unless
 * the words only preprocess. No file is written: a flag that names an output only asks for that text in the result.
 * A mistake in the words is a KILN_COMPILE_ERROR. Without a callback, includes are read from the file system. */
KILN_API kiln_result* kiln_compile_command(kiln_compiler* compiler, const char* const* words, size_t word_count,
                                           const char* text, size_t size, kiln_include_callback callback,
                                           void* context);

/* A result is independent of its compiler and options. */
KILN_API void kiln_result_destroy(kiln_result* result);
KILN_API kiln_status kiln_result_status(const kiln_result* result);
KILN_API const uint32_t* kiln_result_words(const kiln_result* result);
KILN_API size_t kiln_result_word_count(const kiln_result* result);
/* Never NULL. */
KILN_API const char* kiln_result_text(const kiln_result* result, kiln_text text);
/* False past the last one. */
KILN_API bool kiln_result_diagnostic(const kiln_result* result, size_t index, kiln_diagnostic* diagnostic);
/* An included file's path; NULL past the last one. */
KILN_API const char* kiln_result_dependency(const kiln_result* result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
