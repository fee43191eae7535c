/* What differs between compilers. No part of the interface. */
#ifndef TICKWELL_INTERNAL_COMPILER_H
#define TICKWELL_INTERNAL_COMPILER_H

#ifdef __cplusplus
#define TW_BEGIN_DECLS extern "C" {
#define TW_END_DECLS }
#else
#define TW_BEGIN_DECLS
#define TW_END_DECLS
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define TW_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define TW_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define TW_PRINTF(text, first)
#endif

#if defined(__GNUC__)
#define TW_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define TW_ALWAYS_INLINE __forceinline
#endif

/* Defines a function that runs as the program or library that links it is loaded. */
#ifdef _MSC_VER
#pragma section(".CRT$XCU", read)
#define TW_WHEN_LOADED(name)                                            \
    static void name(void);                                             \
    __declspec(allocate(".CRT$XCU")) void (*name##_entry)(void) = name; \
    static void name(void)
#else
#define TW_WHEN_LOADED(name) __attribute__((constructor)) static void name(void)
#endif

#endif
