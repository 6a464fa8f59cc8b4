/* Element-wise operations on integers and logicals of any types, each as gpu_load_integer gives it.
 * Results saturate. Where the types are constants, the compiler keeps only the bits that they need.
 */
#pragma once

#include "program/signature.h"
#include "scalar/exact.h"

#define GPU_ON_BITS(function)                                                                      \
  GPU_FN int64_t function(GPU_UNUSED gpu_signature t, GPU_UNUSED int64_t a, GPU_UNUSED int64_t b,  \
                          GPU_UNUSED int64_t c)
#define GPU_DEFINE_INTEGER(name, value)                                                            \
  GPU_ON_BITS(gpu_integer_##name) {                                                                \
    return value;                                                                                  \
  }

/* The integer of TYPE that is nearest to SIZE or its negative. */
GPU_FN int64_t gpu_signed_integer(gpu_type type, bool negative, gpu_uint128 size) {
  const uint64_t most =
      negative ? -(uint64_t)gpu_smallest_integer(type) : gpu_largest_integer(type);
  const uint64_t kept = size < most ? (uint64_t)size : most;
  return (int64_t)(negative ? -kept : kept);
}

GPU_FN bool gpu_has_wide_operand(gpu_signature t) {
  return gpu_is_wide(t.a) || gpu_is_wide(t.b);
}

GPU_FN gpu_int128 gpu_widened(gpu_type type, int64_t x) {
  return type == GPU_UINT64 ? (gpu_int128)(uint64_t)x : x;
}

/* Compilers do not find out by themselves that 32 bits will do. */
GPU_FN int32_t gpu_fit_short_integer(gpu_type type, int32_t x) {
  return gpu_clamp_integer(x, (int32_t)gpu_smallest_integer(type),
                           (int32_t)gpu_largest_integer(type));
}

GPU_FN bool gpu_are_short(gpu_signature t) {
  return gpu_is_short(t.out) && gpu_is_short(t.a) && gpu_is_short(t.b);
}

GPU_FN int64_t gpu_fit_integer(gpu_signature t, int64_t x) {
  return gpu_are_short(t) ? gpu_fit_short_integer(t.out, (int32_t)x)
                          : gpu_saturate_integer(x, GPU_INT64, t.out);
}

GPU_FN int64_t gpu_fit_wide_integer(gpu_type type, gpu_int128 x) {
  const gpu_int128 lowest = gpu_smallest_integer(type), highest = gpu_largest_integer(type);
  return (int64_t)(x < lowest ? lowest : x > highest ? highest : x);
}

/* Every random number needs one, for its place in the stream. */
GPU_FN int64_t gpu_add_unsigned(uint64_t a, uint64_t b) {
  return (int64_t)(a + b < a ? UINT64_MAX : a + b);
}

GPU_DEFINE_INTEGER(plus,
                   t.out == GPU_UINT64 && t.a == t.out && t.b == t.out
                       ? gpu_add_unsigned((uint64_t)a, (uint64_t)b)
                   : gpu_has_wide_operand(t)
                       ? gpu_fit_wide_integer(t.out, gpu_widened(t.a, a) + gpu_widened(t.b, b))
                       : gpu_fit_integer(t, a + b))
GPU_DEFINE_INTEGER(minus,
                   gpu_has_wide_operand(t)
                       ? gpu_fit_wide_integer(t.out, gpu_widened(t.a, a) - gpu_widened(t.b, b))
                       : gpu_fit_integer(t, a - b))

GPU_FN bool gpu_signs_differ(gpu_signature t, int64_t a, int64_t b) {
  return gpu_is_negative(t.a, a) != gpu_is_negative(t.b, b);
}

GPU_ON_BITS(gpu_integer_times) {
  if (!gpu_has_wide_operand(t) && !(t.a == t.b && (t.a == GPU_UINT16 || t.a == GPU_UINT32)))
    return gpu_fit_integer(t, a * b);
  return gpu_signed_integer(t.out, gpu_signs_differ(t, a, b),
                            (gpu_uint128)gpu_unsigned_size(t.a, a) * gpu_unsigned_size(t.b, b));
}

GPU_FN uint64_t gpu_size_quotient(gpu_signature t, uint64_t x, uint64_t y) {
  return gpu_has_wide_operand(t) ? x / y : (uint32_t)x / (uint32_t)y;
}

/* Halves go away from zero. No other quotient of short integers is within a single's rounding of
 * one. */
GPU_ON_BITS(gpu_integer_rdivide) {
  if (gpu_are_short(t))
    return gpu_saturate_s((float)(int32_t)a / (float)(int32_t)b, t.out);
  const uint64_t x = gpu_unsigned_size(t.a, a), y = gpu_unsigned_size(t.b, b);
  const uint64_t quotient = gpu_size_quotient(t, x, y ? y : 1), rest = x - quotient * y;
  return gpu_signed_integer(t.out, gpu_signs_differ(t, a, b),
                            y   ? quotient + (rest > (y - 1) / 2)
                            : x ? UINT64_MAX
                                : 0);
}

/* Octave takes a logical base as a double, so that false has no finite reciprocal. */
GPU_ON_BITS(gpu_integer_power) {
  uint64_t base = gpu_unsigned_size(t.a, a), size = 1;
  if (gpu_is_negative(t.b, b))
    size = t.a == GPU_LOGICAL && !a ? UINT64_MAX : base == 1;
  else
    for (uint64_t rest = (uint64_t)b; rest; rest /= 2) {
      if (rest % 2)
        size = (uint64_t)gpu_signed_integer(GPU_UINT64, false, (gpu_uint128)size * base);
      base = base >> 32 ? UINT64_MAX : base * base;
    }
  return gpu_signed_integer(t.out, gpu_is_negative(t.a, a) && (b & 1), size);
}

GPU_ON_BITS(gpu_integer_rem) {
  const uint64_t x = gpu_unsigned_size(t.a, a), y = gpu_unsigned_size(t.b, b);
  const uint64_t rest = y ? x - gpu_size_quotient(t, x, y) * y : 0;
  return (int64_t)(gpu_is_negative(t.a, a) ? -rest : rest);
}

GPU_ON_BITS(gpu_integer_mod) {
  const int64_t rest = gpu_integer_rem(t, a, b, c);
  return b == 0 ? a : rest != 0 && gpu_signs_differ(t, a, b) ? rest + b : rest;
}

GPU_FN bool gpu_integer_is_less(gpu_type type_of_a, int64_t a, gpu_type type_of_b, int64_t b) {
  return type_of_a == GPU_UINT64 || type_of_b == GPU_UINT64
             ? gpu_widened(type_of_a, a) < gpu_widened(type_of_b, b)
             : a < b;
}

GPU_DEFINE_INTEGER(eq, a == b && !gpu_signs_differ(t, a, b))
GPU_DEFINE_INTEGER(ne, a != b || gpu_signs_differ(t, a, b))
GPU_DEFINE_INTEGER(lt, gpu_integer_is_less(t.a, a, t.b, b))
GPU_DEFINE_INTEGER(le, !gpu_integer_is_less(t.b, b, t.a, a))
GPU_DEFINE_INTEGER(gt, gpu_integer_is_less(t.b, b, t.a, a))
GPU_DEFINE_INTEGER(ge, !gpu_integer_is_less(t.a, a, t.b, b))
GPU_DEFINE_INTEGER(min, gpu_integer_is_less(t.b, b, t.a, a) ? b : a)
GPU_DEFINE_INTEGER(max, gpu_integer_is_less(t.a, a, t.b, b) ? b : a)

GPU_DEFINE_INTEGER(and, a != 0 && b != 0)
GPU_DEFINE_INTEGER(or, a != 0 || b != 0)
GPU_DEFINE_INTEGER(xor, (a != 0) != (b != 0))
GPU_DEFINE_INTEGER(not, a == 0)
GPU_DEFINE_INTEGER(bitand, (a & b))
GPU_DEFINE_INTEGER(bitor, a | b)
GPU_DEFINE_INTEGER(bitxor, a ^ b)

/* Bits beyond the class are lost. As in Octave, a shift from the lowest bit to the sign gives 0. */
GPU_ON_BITS(gpu_integer_bitshift) {
  const int unused = 64 - 8 * gpu_element_size(t.out);
  const bool is_signed = gpu_is_signed_integer(t.out);
  if (b >= 64 - unused - is_signed)
    return 0;
  if (b < 0)
    return is_signed ? a >> gpu_min(-b, 63) : b > -64 ? (int64_t)((uint64_t)a >> -b) : 0;
  const uint64_t raised = (uint64_t)a << b << unused;
  return is_signed ? (int64_t)raised >> unused : (int64_t)(raised >> unused);
}

GPU_DEFINE_INTEGER(uminus,
                   gpu_signed_integer(t.out, !gpu_is_negative(t.a, a), gpu_unsigned_size(t.a, a)))
GPU_DEFINE_INTEGER(abs, gpu_signed_integer(t.out, false, gpu_unsigned_size(t.a, a)))
GPU_DEFINE_INTEGER(sign, gpu_is_negative(t.a, a) ? -1 : a != 0)
GPU_DEFINE_INTEGER(conj, a)
GPU_DEFINE_INTEGER(floor, a)
GPU_DEFINE_INTEGER(ceil, a)
GPU_DEFINE_INTEGER(round, a)
GPU_DEFINE_INTEGER(fix, a)
GPU_DEFINE_INTEGER(real, a)
GPU_DEFINE_INTEGER(imag, 0)
GPU_DEFINE_INTEGER(isnan, false)
GPU_DEFINE_INTEGER(isinf, false)
GPU_DEFINE_INTEGER(isfinite, true)
GPU_DEFINE_INTEGER(merge, a ? b : c)
GPU_DEFINE_INTEGER(cast, t.out == GPU_LOGICAL ? a != 0 : gpu_saturate_integer(a, t.a, t.out))
