/* TW_BEFORE_MAIN(name) { ... } defines a function that runs before `main`, if its file is linked at all. */
#ifndef TW_PLATFORM_BEFORE_MAIN_H
#define TW_PLATFORM_BEFORE_MAIN_H

#ifdef _MSC_VER
#pragma section(".CRT$XCU", read)
#define TW_BEFORE_MAIN(name)                                               \
    static void name(void);                                                \
    __declspec(allocate(".CRT$XCU")) void (*tw_##name##_row)(void) = name; \
    static void name(void)
#else
#define TW_BEFORE_MAIN(name) __attribute__((constructor)) static void name(void)
#endif

#endif
