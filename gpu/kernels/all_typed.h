/* In order of dependence. */
#include "kernels/linear_typed.h"

#include "kernels/inverse_typed.h"
#include "kernels/krylov_typed.h"
#include "kernels/spmv_typed.h"

#include "kernels/bicgstab_typed.h"
#include "kernels/cg_typed.h"
#include "kernels/gmres_typed.h"
#include "kernels/lsqr_typed.h"
#include "kernels/minres_typed.h"
#include "kernels/multigrid_typed.h"
#include "kernels/pages_typed.h"
#include "kernels/signal_typed.h"
#include "kernels/survey_typed.h"
#include "kernels/triangle_typed.h"
