/* Marks the symbols that Kiln's shared libraries export. */
#pragma once

#if !defined(_WIN32)
#define KILN_API __attribute__((visibility("default")))
#elif defined(KILN_BUILDING_LIBRARY)
#define KILN_API __declspec(dllexport)
#else
#define KILN_API
#endif
