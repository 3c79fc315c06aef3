/* The few operations on vectors of 256 bits that vector.pyx is written in, for AVX2 and for NEON.
 * simd.pxd says what each does. Both give the same bits. */

#include <stdint.h>

#if defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>

typedef struct { int16x8_t low, high; } simd_vector;

#define SIMD_EACH(name, expression) \
    static inline int16x8_t name##_half(int16x8_t a, int16x8_t b) { return expression; } \
    static inline simd_vector name(simd_vector a, simd_vector b) { \
        simd_vector result = {name##_half(a.low, b.low), name##_half(a.high, b.high)}; \
        return result; \
    }
#define SIMD_32(half) vreinterpretq_s32_s16(half)
#define SIMD_16(half) vreinterpretq_s16_s32(half)

SIMD_EACH(simd_add16, vaddq_s16(a, b))
SIMD_EACH(simd_max16, vmaxq_s16(a, b))
SIMD_EACH(simd_add32, SIMD_16(vaddq_s32(SIMD_32(a), SIMD_32(b))))
SIMD_EACH(simd_max32, SIMD_16(vmaxq_s32(SIMD_32(a), SIMD_32(b))))
SIMD_EACH(simd_product32, SIMD_16(vmulq_s32(SIMD_32(a), SIMD_32(b))))
/* It saturates where AVX2 wraps, but only at -32768 squared, and no amount is -32768. */
SIMD_EACH(simd_rounded_product, vqrdmulhq_s16(a, b))
SIMD_EACH(simd_pair_products,
    SIMD_16(vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))))

static inline simd_vector simd_spread16(int16_t lane) {
    simd_vector result = {vdupq_n_s16(lane), vdupq_n_s16(lane)};
    return result;
}

static inline simd_vector simd_spread32(int32_t lane) {
    simd_vector result = {SIMD_16(vdupq_n_s32(lane)), SIMD_16(vdupq_n_s32(lane))};
    return result;
}

static inline simd_vector simd_shifted32(simd_vector a, int bits) {
    int32x4_t by = vdupq_n_s32(-bits);
    simd_vector result = {
        SIMD_16(vshlq_s32(SIMD_32(a.low), by)), SIMD_16(vshlq_s32(SIMD_32(a.high), by))
    };
    return result;
}

static inline int simd_positive32(simd_vector a) {
    static const uint16_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t is_positive = vcombine_u16(
        vmovn_u32(vcgtzq_s32(SIMD_32(a.low))), vmovn_u32(vcgtzq_s32(SIMD_32(a.high))));
    return vaddvq_u16(vandq_u16(is_positive, vld1q_u16(bits)));
}

static inline void simd_sum_each32(const simd_vector* vectors, int32_t* totals) {
    for (int index = 0; index < 4; index++) {
        simd_vector a = vectors[index];
        totals[index] = vaddvq_s32(vaddq_s32(SIMD_32(a.low), SIMD_32(a.high)));
    }
}

static inline void simd_offset8(uint16_t* sums, const uint16_t* numbers, int offset) {
    vst1q_u16(sums, vaddq_u16(vld1q_u16(numbers), vdupq_n_u16(offset)));
}

#else

#include <immintrin.h>

typedef __m256i simd_vector;

#define simd_add16 _mm256_add_epi16
#define simd_max16 _mm256_max_epi16
#define simd_add32 _mm256_add_epi32
#define simd_max32 _mm256_max_epi32
#define simd_product32 _mm256_mullo_epi32
#define simd_rounded_product _mm256_mulhrs_epi16
#define simd_pair_products _mm256_madd_epi16
#define simd_spread16 _mm256_set1_epi16
#define simd_spread32 _mm256_set1_epi32
#define simd_shifted32 _mm256_srai_epi32

static inline int simd_positive32(simd_vector a) {
    return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(a, _mm256_setzero_si256())));
}

static inline void simd_sum_each32(const simd_vector* vectors, int32_t* totals) {
    __m256i sums = _mm256_hadd_epi32(
        _mm256_hadd_epi32(vectors[0], vectors[1]), _mm256_hadd_epi32(vectors[2], vectors[3]));
    __m128i low = _mm256_castsi256_si128(sums), high = _mm256_extracti128_si256(sums, 1);
    _mm_storeu_si128((__m128i*)totals, _mm_add_epi32(low, high));
}

static inline void simd_offset8(uint16_t* sums, const uint16_t* numbers, int offset) {
    __m128i loaded = _mm_loadu_si128((const __m128i*)numbers);
    _mm_storeu_si128((__m128i*)sums, _mm_add_epi16(loaded, _mm_set1_epi16(offset)));
}

#endif
