#pragma once

#include "sort/table.h"

namespace gpu {

// The table's sort_pairs, but without the bits below FIRST_BIT. The values are optional.
gpu_status sort_pairs_from_bit(gpu_pair_sort *job, int first_bit);

} // namespace gpu
