/* What the MEX interface cannot do, offered to the C gateways by the oct-file __gpu_handle__. */
#pragma once

#include "sparse/convert.h"
#include "value/value.h"

GPU_BEGIN_C

/* Octave's mxArray, whose name the C and the C++ headers declare differently. */
#ifdef __cplusplus
typedef class mxArray mxArray;
#else
#include <mex.h>
#endif

/* The value that a gpuArray holds, valid while ARRAY is; NULL for anything else. */
gpu_value *gpu_held_value(const mxArray *array);

/* Whether ARRAY is a range that Octave has not expanded. */
bool gpu_is_range(const mxArray *array, double *first, double *step);

/* Whether ARRAY is a diagonal or permutation matrix that Octave has not expanded. */
bool gpu_is_structured(const mxArray *array);

/* Throws if the user has pressed Ctrl-C. */
void gpu_check_interrupt(void);

/* Each prepares the Octave value that the next call of __gpu_handle__ returns. */

/* A gpuArray that shares VALUE. */
void gpu_offer_object(const gpu_value *value);

/* A value with no elements, which answers questions about size and class as an array would. */
void gpu_offer_outline(gpu_shape shape, gpu_type type, bool sparse);

/* Host arrays that take over memory from malloc. With NARROW, a complex one whose imaginary parts
 * are all zero becomes real, like the result of any operation in Octave. */
void gpu_offer_dense(gpu_type type, const gpu_shape *shape, void *data, bool narrow);
void gpu_offer_sparse(const gpu_host_sparse *matrix);

GPU_END_C
