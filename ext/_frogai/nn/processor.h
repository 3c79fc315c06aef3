/* Which of the vector extensions in simd.h this processor can run: "neon", "avx2" or "". */

#if defined(__aarch64__) || defined(_M_ARM64)

static const char* processor_extension(void) { return "neon"; }

#elif defined(__x86_64__)

#include <cpuid.h>

/* Not __builtin_cpu_supports: in zig's runtime, which Windows is built with, it always says no. */
static const char* processor_extension(void) {
    const unsigned wide_registers = 0x6; /* XMM and YMM, among those that the system saves */
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return "";
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & wide_registers) != wide_registers) return "";
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2) ? "avx2" : "";
}

#else

static const char* processor_extension(void) { return ""; }

#endif
