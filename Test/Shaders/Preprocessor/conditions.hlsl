// run: --driver=dxc -T cs_6_2 -spirv -DGIVEN=3 -D FLAG
// check: LocalSize 7 1 1
#if !(-1 < 0 && -1 > 0u && (1 << 40) > 0 && 'a' == 97 && (0 ? 1 / 0 : 2) == 2 && true && UNDEFINED == 0)
#error arithmetic
#endif
#if __SHADER_TARGET_STAGE != __SHADER_STAGE_COMPUTE || __SHADER_TARGET_MINOR != 2 || __HLSL_VERSION != 2021
#error target
#endif
#if __has_feature(absent) || __has_builtin(absent) || !defined __spirv__ || GIVEN != 3 || FLAG != 1 || \
    !__has_include("include/once.h") || __has_include(<absent.h>)
#error definitions
#endif
#if 0
  "an unclosed string, don't mind /* " #endif
  /*
#endif
  */ // and a continued line \
#endif
#  if garbage (
#  else
#    unknown directives are fine here
#  endif
/* first */ #elif 1
#  define SIZE 7
#elif 1 / 0
#else
#  define SIZE 1
#endif
[numthreads(SIZE, 1, 1)] void main() {}
