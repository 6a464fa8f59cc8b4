/* Every portable kernel, for the back ends' launchers. */
#pragma once

#include "kernels/cg.h"
#include "kernels/copy.h"
#include "kernels/gmres.h"
#include "kernels/index.h"
#include "kernels/inverse.h"
#include "kernels/linear.h"
#include "kernels/multigrid.h"
#include "kernels/pages.h"
#include "kernels/positions.h"
#include "kernels/reduction.h"
#include "kernels/signal.h"
#include "kernels/sort.h"
#include "kernels/sparse.h"
#include "kernels/survey.h"
#include "kernels/triangle.h"

#define GPU_TEMPLATE "kernels/all_typed.h"
#include "kernels/typed.h"
