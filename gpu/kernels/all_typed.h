/* In order of dependence. */
#include "kernels/linear_typed.h"

#include "kernels/inverse_typed.h"
#include "kernels/spmv_typed.h"

#include "kernels/cg_typed.h"
#include "kernels/pages_typed.h"
#include "kernels/signal_typed.h"
