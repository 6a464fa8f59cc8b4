#include "runtime/cuda/cuda.cuh"
#include "sort/cuda/sort_pairs.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace gpu {

template <class Key, class Value> static gpu_status radix_sort(gpu_pair_sort *job, int first_bit) {
  cub::DoubleBuffer<Key> keys((Key *)job->keys[0], (Key *)job->keys[1]);
  cub::DoubleBuffer<Value> values((Value *)job->values[0], (Value *)job->values[1]);
  GPU_TRY(run_cub([&](void *work, size_t &bytes) {
    if constexpr (std::is_same_v<Value, cub::NullType>)
      return cub::DeviceRadixSort::SortKeys(work, bytes, keys, job->count, first_bit, job->bits,
                                            device.stream);
    else
      return cub::DeviceRadixSort::SortPairs(work, bytes, keys, values, job->count, first_bit,
                                             job->bits, device.stream);
  }));
  job->result = keys.selector;
  return GPU_OK;
}

gpu_status sort_pairs_from_bit(gpu_pair_sort *job, int first_bit) {
  return with_word_of_size(job->key_size, [=](auto key) {
    if (!job->values[0])
      return radix_sort<decltype(key), cub::NullType>(job, first_bit);
    return with_word_of_size(job->value_size, [=](auto value) {
      return radix_sort<decltype(key), decltype(value)>(job, first_bit);
    });
  });
}

static gpu_status sort_pairs(gpu_pair_sort *job) {
  return sort_pairs_from_bit(job, 0);
}

GPU_ON_LOAD void fill_table() {
  gpu_sort_tables[GPU_CUDA].sort_pairs = sort_pairs;
}

} // namespace gpu
