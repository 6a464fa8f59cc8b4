/* Random numbers: each is number A of the stream with the seed B, which are integers. A result is
 * given as its bits (scalar/cell.h). */
#pragma once

#include "program/integer_operations.h"
#include "scalar/complex.h"

/* nvcc would follow each product with an addition of zero. */
GPU_FN uint64_t gpu_wide_product(uint32_t a, uint32_t b) {
#ifdef __CUDA_ARCH__
  uint64_t product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return (uint64_t)a * b;
#endif
}

/* Philox4x32-10 of Salmon, Moraes, Dror and Shaw: 128 random bits from a counter and a key. */
GPU_FN void gpu_philox(uint64_t counter, uint64_t key, uint64_t *first, uint64_t *second) {
  uint32_t x0 = (uint32_t)counter, x1 = (uint32_t)(counter >> 32), x2 = 0, x3 = 0;
  for (uint32_t pass = 0; pass < 10; pass++) {
    const uint64_t p = gpu_wide_product(x0, 0xD2511F53), q = gpu_wide_product(x2, 0xCD9E8D57);
    x0 = (uint32_t)(q >> 32) ^ x1 ^ ((uint32_t)key + pass * 0x9E3779B9);
    x2 = (uint32_t)(p >> 32) ^ x3 ^ ((uint32_t)(key >> 32) + pass * 0xBB67AE85);
    x1 = (uint32_t)q;
    x3 = (uint32_t)p;
  }
  *first = (uint64_t)x0 << 32 | x1;
  *second = (uint64_t)x2 << 32 | x3;
}

/* An odd multiple of 2^-53 between 0 and 1. */
GPU_FN double gpu_unit(uint64_t bits) {
  return gpu_from_bits(gpu_bits_of(1) | bits >> 12) - (1 - 0x1p-53);
}

GPU_FN float gpu_unit_s(uint64_t bits) {
  return ((float)(uint32_t)(bits >> 41) + 0.5F) * 0x1p-23F;
}

/* gpu_unit as a single, which comes as near to 0 but may be 1. */
GPU_FN float gpu_fine_unit_s(uint64_t bits) {
  return gpu_estimate(bits >> 11 | 1) * 0x1p-21F;
}

GPU_ON_BITS(gpu_integer_uniform) {
  uint64_t first, second;
  gpu_philox((uint64_t)a, (uint64_t)b, &first, &second);
  return (int64_t)(t.out == GPU_SINGLE ? gpu_bits_of_single(gpu_unit_s(first))
                                       : gpu_bits_of(gpu_unit(first)));
}

/* A whole number below C, which is at most 2^53: the whole part of C times a fraction of 128 random
 * bits. The chances of any two results differ by less than one part in 2^75. */
GPU_ON_BITS(gpu_integer_uniform_integer) {
  uint64_t first, second;
  gpu_philox((uint64_t)a, (uint64_t)b, &first, &second);
  const gpu_uint128 count = (uint64_t)c;
  return (int64_t)((first * count + (second * count >> 64)) >> 64);
}

/* The parts of a normal number below have no branch for special cases, so a GPU interleaves several
 * numbers and loads each constant once. The polynomials are Chebyshev fits, within 5e-18. */
GPU_FN double gpu_ordinary_quotient(double a, double b) {
#ifdef __CUDA_ARCH__
  double inverse;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(b));
  inverse = fma(inverse, fma(-b, inverse, 1.0), inverse);
  const double guess = a * inverse;
  return fma(fma(-b, guess, a), inverse, guess);
#else
  return a / b;
#endif
}

GPU_FN double gpu_ordinary_root(double x) {
#ifdef __CUDA_ARCH__
  double inverse;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
  const double half = 0.5 * inverse, rough = x * inverse, excess = fma(-rough, half, 0.5);
  const double guess = fma(rough, excess, rough);
  return fma(fma(-guess, guess, x), half, guess);
#else
  return sqrt(x);
#endif
}

/* -2 log (U), by log (m) = 2 atanh (s) for the part m of U between the roots of 1/2 and 2. */
GPU_FN double gpu_squared_radius(double u) {
  const uint64_t power = (gpu_bits_of(u) - gpu_bits_of(0x1.6a09ep-1)) & (uint64_t)0xFFF << 52;
  const double m = gpu_from_bits(gpu_bits_of(u) - power);
  const double s = gpu_ordinary_quotient(m - 1, m + 1), z = s * s;
  double p = fma(z, -0.29619714289794, -0.306250282238476);
  p = fma(z, fma(z, p, -0.36367264408756506), -0.4444439409417797);
  p = fma(z, fma(z, p, -0.5714285752146374), -0.7999999999860388);
  p = fma(z, fma(z, p, -1.333333333333353), -4.0);
  return fma((double)((int32_t)(power >> 32) >> 20), -1.3862943611198906, s * p);
}

/* cos (2 pi U), which is sin (pi t) for a t within 1/2. */
GPU_FN double gpu_cosine_of_turn(double u) {
  const double t = fma(2.0, fabs(u - 0.5), -0.5), z = t * t;
  double p = fma(z, fma(z, 7.697826768224191e-07, -2.1903497074626018e-05), 0.0004662998161898394);
  p = fma(z, fma(z, p, -0.007370430505916944), 0.0821458865731029);
  p = fma(z, fma(z, p, -0.5992645293189447), 2.5501640398773007);
  return t * fma(z, fma(z, p, -5.167712780049969), GPU_PI);
}

/* The same two in single, with fits within 4e-8. */
GPU_FN float gpu_radius_s(float u) {
  const uint32_t power = (gpu_bits_of_single(u) - gpu_bits_of_single(0x1.6a09ep-1F)) & 0xFF800000;
  const float m = gpu_single_from_bits(gpu_bits_of_single(u) - power);
#ifdef __CUDA_ARCH__
  const float s = __fdividef(m - 1, m + 1);
#else
  const float s = (m - 1) / (m + 1);
#endif
  const float z = s * s;
  const float p = fmaf(z, fmaf(z, fmaf(z, -0.59849042F, -0.79949689F), -1.3333364F), -4.F);
  const float squared = fmaf((float)((int32_t)power >> 23), -1.3862944F, s * p);
#ifdef __CUDA_ARCH__
  float root;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(squared));
  return root;
#else
  return sqrtf(squared);
#endif
}

/* U is TURN / 2^32. */
GPU_FN float gpu_cosine_of_turn_s(int32_t turn) {
  const float t = fmaf((float)((1 << 30) - (turn ^ turn >> 31)), 0x1p-31F, -0x1p-32F), z = t * t;
  const float p = fmaf(z, fmaf(z, 0.077655911F, -0.59829038F), 2.5500774F);
  return t * fmaf(z, fmaf(z, p, -5.1677103F), (float)GPU_PI);
}

/* After Box and Muller. */
GPU_ON_BITS(gpu_integer_normal) {
  uint64_t first, second;
  gpu_philox((uint64_t)a, (uint64_t)b, &first, &second);
  if (t.out == GPU_SINGLE)
    return gpu_bits_of_single(gpu_radius_s(gpu_fine_unit_s(first)) *
                              gpu_cosine_of_turn_s((int32_t)(second >> 32)));
  return (int64_t)gpu_bits_of(gpu_ordinary_root(gpu_squared_radius(gpu_unit(first))) *
                              gpu_cosine_of_turn(gpu_unit(second)));
}
