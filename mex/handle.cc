// The Octave types behind gpuArray. A handle releases its value when its last copy goes.
#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/mxarray.h>
#include <octave/ov-class.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-cx-mat.h>

#include "handle.h"

static_assert(sizeof(octave_idx_type) == sizeof(int64_t), "Octave must have 64-bit indices");

static dim_vector dims_of(const gpu_shape &shape) {
  dim_vector dims = dim_vector::alloc(shape.ndim);
  std::copy_n(shape.dims, shape.ndim, &dims(0));
  return dims;
}

class gpu_handle : public octave_base_value {
public:
  gpu_handle() {
    gpu_matrix_new(GPU_DOUBLE, 0, 0, &value.dense);
  }
  explicit gpu_handle(const gpu_value &shared) {
    gpu_value_share(&shared, &value);
  }
  gpu_handle(const gpu_handle &other) : gpu_handle(other.value) {}
  gpu_handle &operator=(const gpu_handle &) = delete;
  ~gpu_handle() override {
    gpu_value_release(&value);
  }

  octave_base_value *clone() const override {
    return new gpu_handle(*this);
  }
  octave_base_value *empty_clone() const override {
    return new gpu_handle();
  }
  bool is_defined() const override {
    return true;
  }
  bool is_constant() const override {
    return true;
  }
  dim_vector dims() const override {
    return {1, 1};
  }
  void print(std::ostream &os, bool as_read) override {
    print_raw(os, as_read);
    newline(os);
  }
  void print_raw(std::ostream &os, bool) const override {
    os << "<gpuArray data>";
  }

  gpu_value value = {};

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

class gpu_outline : public octave_base_value {
public:
  explicit gpu_outline(const gpu_value &value)
      : size(dims_of(gpu_shape_of(&value))), type(gpu_type_of(&value)),
        sparse(gpu_is_sparse(&value)) {}

  bool is_defined() const override {
    return true;
  }
  bool is_constant() const override {
    return true;
  }
  dim_vector dims() const override {
    return size;
  }
  std::string class_name() const override {
    return gpu_class_name(type);
  }
  bool isreal() const override {
    return !gpu_is_complex(type);
  }
  bool iscomplex() const override {
    return gpu_is_complex(type);
  }
  bool isfloat() const override {
    return gpu_is_float(type);
  }
  bool isinteger() const override {
    return gpu_is_integer(type);
  }
  bool islogical() const override {
    return type == GPU_LOGICAL;
  }
  bool isnumeric() const override {
    return type != GPU_LOGICAL;
  }
  bool issparse() const override {
    return sparse;
  }

private:
  dim_vector size;
  gpu_type type;
  bool sparse;
};

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(gpu_handle, "gpu_handle", "gpu_handle");

// Never destroyed: the interpreter is gone by the time static objects are.
static octave_value &offered = *new octave_value;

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

gpu_value *gpu_held_value(const mxArray *array) {
  const octave_value object = mxArray::as_octave_value(array);
  if (!object.isobject() || object.class_name() != "gpuArray")
    return nullptr;
  const Cell field = object.map_value().contents("handle");
  if (field.numel() != 1 || field(0).type_id() != gpu_handle::static_type_id())
    return nullptr;
  return &static_cast<gpu_handle *>(field(0).internal_rep())->value;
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

void gpu_offer_object(const gpu_value *value) {
  octave_scalar_map fields;
  fields.assign("handle", octave_value(new gpu_handle(*value)));
  offered = octave_value(new octave_class(fields, "gpuArray"));
}

void gpu_offer_outline(const gpu_value *value) {
  offered = octave_value(new gpu_outline(*value));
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

DEFMETHOD_DLD(__gpu_handle__, interpreter, , , "Internal function of the gpu package.") {
  static bool registered = false;
  if (!registered) {
    gpu_handle::register_type(interpreter.get_type_info());
    interpreter.mlock();
    registered = true;
  }
  const octave_value result = offered.is_defined() ? offered : octave_value(new gpu_handle());
  offered = octave_value();
  return ovl(result);
}
