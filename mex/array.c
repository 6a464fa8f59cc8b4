/* Making, fetching, describing and viewing a gpuArray. */
#include "dense/index.h"
#include "options.h"

static gpu_status move(gpu_call *call) {
  GPU_VALUE(value);
  call->on_device = call->variant;
  GPU_TRY(gpu_read_value(call, call->args[0], "the array", &value));
  return gpu_give_value(call, 0, &value);
}

static gpu_status held(const gpu_call *call, const gpu_value **value) {
  *value = gpu_held_value(call->args[0]);
  return *value ? GPU_OK
                : GPU_FAIL(GPU_INVALID_INPUT, "the argument must be a gpuArray (it is %s)",
                           mxGetClassName(call->args[0]));
}

static gpu_status outline(gpu_call *call) {
  const gpu_value *value;
  GPU_TRY(held(call, &value));
  gpu_offer_outline(value);
  call->results[0] = gpu_take_offer();
  return GPU_OK;
}

static gpu_status exists(gpu_call *call) {
  const gpu_value *value;
  GPU_TRY(held(call, &value));
  call->results[0] = mxCreateLogicalScalar(gpu_value_exists(value));
  return GPU_OK;
}

static gpu_status transpose(gpu_call *call) {
  GPU_VALUE(value);
  GPU_TRY(gpu_read_value(call, call->args[0], "the array", &value));
  GPU_TRY(gpu_transpose(&value, call->variant, &value));
  return gpu_give_value(call, 0, &value);
}

static gpu_status subsref(gpu_call *call) {
  GPU_VALUE(value);
  GPU_SUBSCRIPTS(subscripts);
  GPU_TRY(gpu_read_value(call, call->args[0], "the array", &value));
  GPU_TRY(gpu_read_subscripts(call, 1, &subscripts));
  if (gpu_is_sparse(&value))
    return GPU_FAIL(GPU_UNSUPPORTED, "a sparse gpuArray cannot be indexed");
  GPU_TRY(gpu_index(&value.dense, &subscripts, &value.dense));
  return gpu_give_value(call, 0, &value);
}

const gpu_command gpu_array_commands[] = {
    {"gpuArray", move, true, 1, 1, 1},        {"gather", move, false, 1, 1, 1},
    {"outline", outline, 0, 1, 1, 1, true},   {"existsOnGPU", exists, 0, 1, 1, 1, true},
    {"transpose", transpose, false, 1, 1, 1}, {"ctranspose", transpose, true, 1, 1, 1},
    {"subsref", subsref, 0, 1, GPU_ANY, 1},   {0}};
