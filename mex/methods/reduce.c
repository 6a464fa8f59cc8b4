/* Reductions and scans, with Octave's options and MATLAB's. A word that is not known here goes to
 * Octave with the call, and is served or refused there. */
#include "value/reduce.h"
#include "call/fallback.h"
#include "call/options.h"
#include "methods/methods.h"
#include "program/scan.h"
#include "value/arrange.h"
#include "value/elementwise.h"
#include "value/promise.h"
#include "value/variance.h"

#include <math.h>

enum {
  ALL = 1,
  OMIT_NAN = 2,
  INCLUDE_NAN = 4,
  AS_DOUBLE = 8,
  NATIVE = 16,
  DEFAULT_CLASS = 32,
  EXTRA = 64,
  FORWARD = 128,
  REVERSE = 256,
  SEVERAL = 512, /* Not a word, but a vector of dimensions. */
  NOT_IN_OCTAVE = ALL | SEVERAL | OMIT_NAN | INCLUDE_NAN | DEFAULT_CLASS | FORWARD | REVERSE
};

typedef struct {
  gpu_dimensions dims;
  int dim; /* Unless there are several. */
  int words;
} options;

static int word_in(const gpu_box *box) {
  static const char *const words[] = {"all",     "omitnan", "includenan", "double", "native",
                                      "default", "extra",   "forward",    "reverse"};
  for (size_t k = 0; k < sizeof words / sizeof *words; k++)
    if (gpu_is_word(box, words[k]))
      return 1 << k;
  return 0;
}

static gpu_status read_several(const gpu_box *box, gpu_dimensions *out) {
  gpu_shape list = {0};
  GPU_TRY(gpu_append_counts(box, "DIM", 1, &list));
  *out = 0;
  for (int k = 0; k < list.ndim; k++) {
    const int dim = (int)gpu_min(list.dims[k] - 1, GPU_MAX_DIMS);
    if (gpu_includes(*out, dim) && dim < GPU_MAX_DIMS)
      return GPU_FAIL(GPU_INVALID_INPUT, "DIM names dimension %d twice", dim + 1);
    *out |= gpu_dimension(dim);
  }
  return GPU_OK;
}

static bool has_both(int words, int one, int other) {
  return (words & one) && (words & other);
}

/* The array, and the options from argument FIRST on, of which ALLOWED are known. An empty array
 * goes to Octave if that knows the call, and so gets the size that the running release gives it. */
static gpu_status read_call(const gpu_call *call, int first, int allowed, gpu_value *x,
                            options *out) {
  GPU_TRY(gpu_read_lazily(call, call->args[0], "X", x));
  const gpu_shape shape = gpu_shape_of(x);
  int numbers = 0;
  *out = (options){.dim = gpu_first_dimension(&shape)};
  for (int k = first; k < call->count; k++) {
    const gpu_box *box = call->args[k];
    const bool is_number = gpu_holds_numbers(box), several = is_number && gpu_box_count(box) > 1;
    const int word = several ? SEVERAL : word_in(box);
    numbers += is_number || word == ALL;
    if (numbers > 1 || ((several || !is_number) && !(word & allowed)))
      return gpu_leave_to_host();
    out->words |= word;
    if (is_number)
      GPU_TRY(several ? read_several(box, &out->dims)
                      : gpu_read_dimension(call, k, &shape, &out->dim));
  }
  if (has_both(out->words, OMIT_NAN, INCLUDE_NAN) || has_both(out->words, FORWARD, REVERSE))
    return GPU_FAIL(GPU_INVALID_INPUT, "two of the options contradict each other");
  const bool whole = numbers == 0 && gpu_same_shape(&shape, &(gpu_shape){2, {0, 0}});
  if (!(out->words & SEVERAL))
    out->dims = (out->words & ALL) || whole ? GPU_ALL_DIMENSIONS : gpu_dimension(out->dim);
  return gpu_count_of(x) > 0 || (out->words & NOT_IN_OCTAVE) ? GPU_OK : gpu_leave_to_host();
}

/* Integers and logicals are added and multiplied as doubles, unless a word asks for their class. */
static gpu_status take_class(int words, int own_class, gpu_value *x) {
  if (words & (AS_DOUBLE | EXTRA))
    return gpu_value_as_class(x, GPU_DOUBLE, x);
  const gpu_type type = gpu_type_of(x);
  const bool keeps_class = gpu_is_integer(type) ? words & own_class : words & NATIVE;
  return keeps_class && !gpu_is_float(type) ? gpu_leave_to_host() : gpu_floating(x, x);
}

enum { ARITHMETIC = ALL | SEVERAL | OMIT_NAN | INCLUDE_NAN | AS_DOUBLE | NATIVE | DEFAULT_CLASS };

/* sum and prod. To MATLAB an integer's default class is its own. */
static gpu_status accumulate(gpu_call *call) {
  GPU_VALUE(x);
  options o;
  GPU_TRY(read_call(call, 1, ARITHMETIC | (call->variant == GPU_SUM ? EXTRA : 0), &x, &o));
  if (gpu_is_sparse(&x) && call->variant == GPU_PRODUCT)
    return gpu_run_named_in_octave(call, "__gpu_through_full__");
  GPU_TRY(take_class(o.words, NATIVE | DEFAULT_CLASS, &x));
  if (o.words & OMIT_NAN)
    GPU_TRY(gpu_omit_nan(&x, call->variant, &x));
  GPU_TRY(gpu_reduce(&x, call->variant, o.dims, &x, NULL));
  return gpu_give_value(call, 0, &x);
}

static gpu_status mean(gpu_call *call) {
  GPU_VALUE(x);
  options o;
  GPU_TRY(read_call(call, 1, ARITHMETIC, &x, &o));
  GPU_TRY(take_class(o.words, NATIVE, &x));
  GPU_TRY(gpu_mean(&x, o.dims, o.words & OMIT_NAN, &x));
  return gpu_give_value(call, 0, &x);
}

/* The sum or the mean of X(MASK) needs no count of its elements on the host. Releases of Octave
 * differ on the mean of an empty row. */
static gpu_status add_up(gpu_call *call) {
  const gpu_value *x = gpu_held_value(call->args[0]);
  const bool is_mean = call->variant != GPU_SUM;
  bool done = call->count == 1 && gpu_value_exists(x) && (!is_mean || x->dense.shape.dims[0] > 1);
  GPU_VALUE(mask);
  GPU_VALUE(terms);
  if (done)
    GPU_TRY(gpu_open_selection(x, &mask, &terms, &done));
  if (!done) {
    GPU_TRY(gpu_settle_arguments(call));
    return is_mean ? mean(call) : accumulate(call);
  }
  GPU_TRY(gpu_floating(&terms, &terms));
  GPU_TRY(gpu_masked_sum(&terms, &mask, is_mean, &terms));
  return gpu_give_value(call, 0, &terms);
}

static gpu_status sumsq(gpu_call *call) {
  GPU_VALUE(x);
  options o;
  GPU_TRY(read_call(call, 1, ALL | SEVERAL | OMIT_NAN | INCLUDE_NAN, &x, &o));
  GPU_TRY(gpu_squared_magnitude(&x, &x));
  if (o.words & OMIT_NAN)
    GPU_TRY(gpu_omit_nan(&x, GPU_SUM, &x));
  GPU_TRY(gpu_reduce(&x, GPU_SUM, o.dims, &x, NULL));
  return gpu_give_value(call, 0, &x);
}

/* The variant tells std from var. Weights are left to Octave. */
static gpu_status variance(gpu_call *call) {
  const gpu_box *normalisation = gpu_optional(call, 1);
  const bool with_mean = call->result_count > 1;
  gpu_scalar by_count = {0};
  GPU_VALUE(x);
  GPU_VALUE(centre);
  options o;
  GPU_TRY(read_call(call, 2, ALL | SEVERAL, &x, &o));
  if (gpu_is_sparse(&x))
    return gpu_run_named_in_octave(call, "__gpu_through_full__");
  if (normalisation && (!gpu_holds_numbers(normalisation) || gpu_box_count(normalisation) > 1))
    return gpu_leave_to_host();
  GPU_TRY(gpu_read_number(normalisation, "W", &by_count));
  if (gpu_count_of(&x) == 0 || (by_count.re != 0 && by_count.re != 1) || by_count.im != 0)
    return gpu_leave_to_host();
  GPU_TRY(gpu_variance(&x, o.dims, by_count.re == 1, &x, with_mean ? &centre : NULL));
  if (call->variant)
    GPU_TRY(gpu_unary(GPU_OP_sqrt, &x, &x));
  GPU_TRY(gpu_give_value(call, 0, &x));
  return with_mean ? gpu_give_value(call, 1, &centre) : GPU_OK;
}

/* Releases of Octave differ in this. To all of them NaN is not false. */
static bool is_nan_true_to_any(void) {
  static gpu_scalar answer = {.re = NAN};
  if (isnan(answer.re)) {
    GPU_BOX(nan);
    nan = gpu_box_of_number(NAN);
    gpu_read_number(gpu_call_octave("any", nan), "any (NaN)", &answer);
  }
  return answer.re != 0;
}

/* The variant tells all from any. */
static gpu_status any_or_all(gpu_call *call) {
  GPU_VALUE(x);
  options o;
  GPU_TRY(read_call(call, 1, ALL | SEVERAL, &x, &o));
  if (!call->variant && gpu_is_float(gpu_type_of(&x)) && !is_nan_true_to_any()) {
    GPU_TRY(gpu_unary(GPU_OP_abs, &x, &x));
    GPU_TRY(gpu_with_number(GPU_OP_gt, &x, 0, &x));
  } else if (gpu_type_of(&x) != GPU_LOGICAL) {
    GPU_TRY(gpu_with_number(GPU_OP_ne, &x, 0, &x));
  }
  GPU_TRY(gpu_reduce_truths(&x, call->variant, o.dims, &x));
  return gpu_give_value(call, 0, &x);
}

/* Puts OTHER in the place of each NaN of X. */
static gpu_status replace_nan(const gpu_value *other, const gpu_value *x, gpu_value *out) {
  GPU_VALUE(missing);
  GPU_TRY(gpu_unary(GPU_OP_isnan, x, &missing));
  return gpu_elementwise(GPU_OP_merge, (const gpu_value *[]){&missing, other, x}, out);
}

static gpu_status extreme_of_two(gpu_call *call) {
  if (call->result_count > 1 || call->count > 3 ||
      (call->count == 3 && word_in(call->args[2]) != OMIT_NAN))
    return gpu_leave_to_host();
  gpu_call pair = *call;
  pair.count = 2;
  pair.variant = call->variant == GPU_MINIMUM ? GPU_OP_min : GPU_OP_max;
  GPU_TRY(gpu_operate(&pair));
  gpu_value *result = gpu_held_value(call->results[0]);
  if (call->count == 2 || !result || !gpu_is_complex(gpu_type_of(result)))
    return GPU_OK;
  /* The operation itself omits only a real NaN. */
  GPU_VALUE(a);
  GPU_VALUE(b);
  GPU_TRY(gpu_read_lazily(call, call->args[0], "an operand", &a));
  GPU_TRY(gpu_read_lazily(call, call->args[1], "an operand", &b));
  GPU_TRY(replace_nan(&b, &a, &a));
  return replace_nan(&a, result, result);
}

static gpu_status extreme_of_sparse(gpu_call *call, gpu_dimensions dims) {
  GPU_BOXES(args);
  GPU_TRY(gpu_make_boxes(3, &args));
  args.at[0] = gpu_copy_box(call->args[0]);
  args.at[1] = gpu_box_of_number(gpu_includes(dims, 0) + 2 * gpu_includes(dims, 1));
  args.at[2] = gpu_box_of_number(call->variant == GPU_MAXIMUM ? 1 : -1);
  return gpu_run_with_boxes(call, "__gpu_sparse_extreme__", &args);
}

static gpu_status extreme(gpu_call *call) {
  if (call->count == 2 || (call->count > 2 && gpu_box_count(call->args[1]) > 0))
    return extreme_of_two(call);
  if (!gpu_held_value(call->args[0]))
    return gpu_run_for_host(call);
  GPU_VALUE(x);
  GPU_ARRAY(places);
  options o;
  const bool with_places = call->result_count > 1;
  GPU_TRY(gpu_narrow_argument(call->args[0]));
  GPU_TRY(read_call(call, 2, ALL | OMIT_NAN | (with_places ? 0 : SEVERAL), &x, &o));
  if (gpu_is_sparse(&x) && gpu_count_of(&x) > 0)
    return extreme_of_sparse(call, o.dims);
  const int64_t length = (int64_t)gpu_reduced_count(&x, o.dims);
  GPU_TRY(gpu_reduce(&x, call->variant, o.dims, &x, with_places ? &places : NULL));
  if (with_places && !places.buffer)
    GPU_TRY(gpu_array_new(GPU_DOUBLE, &x.dense.shape, &places));
  GPU_TRY(gpu_give_value(call, 0, &x));
  return gpu_give_subscripts(call, 1, &places, length);
}

static gpu_status scan(gpu_call *call) {
  const bool arithmetic = call->variant == GPU_SUM || call->variant == GPU_PRODUCT;
  const bool with_places = call->result_count > 1;
  GPU_VALUE(x);
  GPU_ARRAY(places);
  GPU_ARRAY(running);
  options o;
  if (!arithmetic)
    GPU_TRY(gpu_narrow_argument(call->args[0]));
  GPU_TRY(read_call(
      call, 1, FORWARD | OMIT_NAN | (with_places ? 0 : REVERSE) | (arithmetic ? INCLUDE_NAN : 0),
      &x, &o));
  if (gpu_is_sparse(&x))
    return gpu_run_named_in_octave(call, "__gpu_through_full__");
  if (arithmetic)
    GPU_TRY(gpu_floating(&x, &x));
  if (arithmetic && (o.words & OMIT_NAN))
    GPU_TRY(gpu_omit_nan(&x, call->variant, &x));
  if (o.words & REVERSE)
    GPU_TRY(gpu_flip(&x, o.dim, &x));
  GPU_TRY(gpu_compute_value(&x));
  GPU_TRY(gpu_scan(&x.dense, call->variant, o.dim, &running, with_places ? &places : NULL));
  gpu_dense_value(&running, &x);
  if (o.words & REVERSE)
    GPU_TRY(gpu_flip(&x, o.dim, &x));
  GPU_TRY(gpu_give_value(call, 0, &x));
  return gpu_give_dense(call, 1, &places);
}

static gpu_status count(gpu_call *call) {
  GPU_VALUE(x);
  int64_t nnz;
  GPU_TRY(gpu_read_entries(call, call->args[0], "X", &x));
  GPU_TRY(gpu_count_nonzero(&x, &nnz));
  return gpu_give_number(call, 0, (double)nnz);
}

/* The value of X as the condition of `if`. */
static gpu_status condition(gpu_call *call) {
  GPU_VALUE(x);
  int64_t nnz;
  gpu_scalar only;
  GPU_TRY(gpu_read_lazily(call, call->args[0], "the condition", &x));
  if (gpu_is_scalar(&x)) {
    GPU_TRY(gpu_read_scalar(&x, &only));
    if (!isnan(only.re) && !isnan(only.im))
      return gpu_give_box(call, 0, gpu_box_of_truth(only.re != 0 || only.im != 0));
  }
  GPU_TRY(gpu_value_as_class(&x, GPU_LOGICAL, &x));
  GPU_TRY(gpu_count_nonzero(&x, &nnz));
  return gpu_give_box(call, 0, gpu_box_of_truth(nnz > 0 && nnz == gpu_count_of(&x)));
}

const gpu_command gpu_reduce_methods[] = {
    {"sum", add_up, GPU_SUM, 1, GPU_ANY, 1, GPU_ONE_ARRAY | GPU_TAKES_PROMISES},
    {"prod", accumulate, GPU_PRODUCT, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"mean", add_up, GPU_NO_REDUCTION, 1, GPU_ANY, 1, GPU_ONE_ARRAY | GPU_TAKES_PROMISES},
    {"sumsq", sumsq, 0, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"var", variance, false, 1, GPU_ANY, 2, GPU_ONE_ARRAY},
    {"std", variance, true, 1, GPU_ANY, 2, GPU_ONE_ARRAY},
    {"any", any_or_all, false, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"all", any_or_all, true, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"min", extreme, GPU_MINIMUM, 1, GPU_ANY, 2, GPU_OR_ON_HOST},
    {"max", extreme, GPU_MAXIMUM, 1, GPU_ANY, 2, GPU_OR_ON_HOST},
    {"cumsum", scan, GPU_SUM, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"cumprod", scan, GPU_PRODUCT, 1, GPU_ANY, 1, GPU_ONE_ARRAY},
    {"cummin", scan, GPU_MINIMUM, 1, GPU_ANY, 2, GPU_ONE_ARRAY},
    {"cummax", scan, GPU_MAXIMUM, 1, GPU_ANY, 2, GPU_ONE_ARRAY},
    {"nnz", count, 0, 1, 1, 1},
    {"if", condition, 0, 1, 1, 1},
    {0}};
