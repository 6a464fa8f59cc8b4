#include "methods/methods.h"

gpu_command gpu_find_method(const char *name) {
  static const gpu_command *const families[] = {
      gpu_array_methods,   gpu_create_methods,   gpu_elementwise_methods,
      gpu_fourier_methods, gpu_convolve_methods, gpu_index_methods,
      gpu_join_methods,    gpu_map_methods,      gpu_norm_methods,
      gpu_page_methods,    gpu_product_methods,  gpu_reduce_methods,
      gpu_shape_methods,   gpu_shift_methods,    NULL};
  const gpu_command *command = gpu_find_command(families, name);
  return command ? *command : gpu_operation_method(name);
}
