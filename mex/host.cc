// Host arrays, where the MEX interface would copy or expand them.
#include "types.hh"

#include <octave/mxarray.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-cx-mat.h>

static_assert(sizeof(octave_idx_type) == sizeof(int64_t), "Octave must have 64-bit indices");

dim_vector dims_of(const gpu_shape &shape) {
  dim_vector dims = dim_vector::alloc(shape.ndim);
  std::copy_n(shape.dims, shape.ndim, &dims(0));
  return dims;
}

// Octave frees with operator delete, which is free () in every C++ library that it runs on.
template <class T> static Array<T> adopt(void *data, const dim_vector &dims) {
  return Array<T>(static_cast<T *>(data), dims);
}

template <class T> static Sparse<T> adopt(const gpu_host_sparse &m) {
  const dim_vector dims(m.rows, m.cols);
  const int64_t nnz = m.offsets[m.cols];
  if (nnz > 0)
    return Sparse<T>(dims, nnz, static_cast<T *>(m.values), m.indices, m.offsets);
  free(m.values); // Octave wants room for one entry.
  free(m.indices);
  free(m.offsets);
  return Sparse<T>(dims);
}

static octave_value adopt(gpu_type type, void *data, const dim_vector &dims, bool narrow) {
  switch (type) {
  case GPU_SINGLE: return FloatNDArray(adopt<float>(data, dims));
  case GPU_DOUBLE: return NDArray(adopt<double>(data, dims));
  case GPU_COMPLEX_SINGLE: {
    const FloatComplexNDArray a(adopt<FloatComplex>(data, dims));
    return narrow ? octave_value(a) : octave_value(new octave_float_complex_matrix(a));
  }
  case GPU_COMPLEX_DOUBLE: {
    const ComplexNDArray a(adopt<Complex>(data, dims));
    return narrow ? octave_value(a) : octave_value(new octave_complex_matrix(a));
  }
  case GPU_LOGICAL: return boolNDArray(adopt<bool>(data, dims));
  case GPU_INT8: return int8NDArray(adopt<octave_int8>(data, dims));
  case GPU_INT16: return int16NDArray(adopt<octave_int16>(data, dims));
  case GPU_INT32: return int32NDArray(adopt<octave_int32>(data, dims));
  case GPU_INT64: return int64NDArray(adopt<octave_int64>(data, dims));
  case GPU_UINT8: return uint8NDArray(adopt<octave_uint8>(data, dims));
  case GPU_UINT16: return uint16NDArray(adopt<octave_uint16>(data, dims));
  case GPU_UINT32: return uint32NDArray(adopt<octave_uint32>(data, dims));
  default: return uint64NDArray(adopt<octave_uint64>(data, dims));
  }
}

void gpu_offer_dense(gpu_type type, const gpu_shape *shape, void *data, bool narrow) {
  offered = adopt(type, data, dims_of(*shape), narrow);
}

void gpu_offer_sparse(const gpu_host_sparse *matrix) {
  if (matrix->type == GPU_LOGICAL)
    offered = SparseBoolMatrix(adopt<bool>(*matrix));
  else if (matrix->type == GPU_DOUBLE)
    offered = SparseMatrix(adopt<double>(*matrix));
  else
    offered = SparseComplexMatrix(adopt<Complex>(*matrix));
}

bool gpu_is_range(const mxArray *array, double *first, double *step) {
  const octave_value value = mxArray::as_octave_value(array);
  if (!value.is_range() || !value.is_double_type())
    return false;
  const auto range = value.range_value();
  *first = range.base();
  *step = range.increment();
  return true;
}

bool gpu_is_structured(const mxArray *array) {
  const octave_value value = mxArray::as_octave_value(array);
  return value.is_diag_matrix() || value.is_perm_matrix();
}

void gpu_check_interrupt(void) {
  octave_quit();
}
