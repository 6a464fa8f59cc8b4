/* The state of an iterative solve.
 *
 * Each column of b has a state of its own on the device. Iterations do nothing to a column that has
 * stopped, so the host may queue more of them than are needed. All of it is in terms of the scaled
 * system, except the history. */
#pragma once

#include "scalar/element.h"

/* An iteration touches x once, so it should not push the other vectors out of the cache. */
#ifdef __CUDA_ARCH__
template <class T> GPU_FN T gpu_read_once(const T *from) {
  if constexpr (sizeof(T) == sizeof(gpu_real_of<T>))
    return __ldcs(from);
  else
    return *from;
}

template <class T> GPU_FN void gpu_write_once(T *to, T value) {
  if constexpr (sizeof(T) == sizeof(gpu_real_of<T>))
    __stcs(to, value);
  else
    *to = value;
}
#else
#define gpu_read_once(from) (*(from))
#define gpu_write_once(to, value) (*(to) = (value))
#endif

/* The flags of Octave's solvers. */
typedef enum {
  GPU_CONVERGED,
  GPU_OUT_OF_ITERATIONS,
  GPU_SINGULAR_PRECONDITIONER,
  GPU_STAGNATED,
  GPU_BROKEN_DOWN, /* In conjugate gradients: something is not positive definite. */
  GPU_INDEFINITE_PRECONDITIONER
} gpu_solve_flag;

typedef enum {
  GPU_RUNNING,
  GPU_STALLED,    /* Progress is slow; the run goes on if the matrix proves to be Hermitian. */
  GPU_TARGET_MET, /* By the recurrence. This and the next two wait for the true residual. */
  GPU_RUN_ENDED,  /* By the iteration limit or a restart. */
  GPU_FAILED,     /* For the reason in `flag`. */
  GPU_REWOUND,    /* The next run begins from the kept x, and waits for its residual. */
  GPU_DONE
} gpu_stop;

/* The place in `x` of the iterate with the least true residual. Iterations use the other two. */
enum { GPU_KEPT = 2 };

/* Sums and scalars are in double for every element type. */
typedef struct {
  int stop; /* A gpu_stop; first, so that the state serves as a launch's halt flag. */
  gpu_solve_flag flag;
  int current, best; /* Which x is the latest, and which had the least residual. */
  int b_power;       /* b was multiplied by 2^b_power, which brings `largest` near 1. */
  bool fresh;        /* No iteration has been made since the true residual was found. */
  bool still;        /* The latest step was less than the rounding of x. */
  bool repeating;    /* The run is being made again; see stopping.h. */
  bool keeps_trial;  /* Its latest iterate is the best so far. */
  int64_t iteration, best_iteration;
  double b_norm, residual, best_residual, first_residual;
  double path, doubled_path; /* The length of all steps, and that at which it next has doubled. */
  double milestone;          /* The residual when it last halved, */
  int64_t milestone_due;     /* and the iteration by which it should have again. */
  gpu_scalar rho, alpha, beta, omega;
  double residual_before_growth; /* The least before the path last doubled in this run. */
  double largest;                /* Of the parts of b, as it was given. */
  double checked;                /* The measure of the latest true residual. */
  bool may_drop_guess;           /* x is still the first guess, and that and b are finite. */
  bool doubted;                  /* The verdict on x waits for `rounding`. */
  int64_t run_start, kept_iteration;
  double kept_residual, kept_path;
  double rounding, kept_rounding; /* The norm of the error in a true residual, where measured. */
  double doubted_measure;
  double cosine, sine, gamma, phi; /* Of the rotations in GMRES, MINRES and LSQR. */
  double norm;                     /* Their estimate of the norm of A. */
  struct {
    double pending[2];  /* The next column's entries on and above the diagonal, so far. */
    double factors[2];  /* Of the latest two directions in the next. */
    double cg_residual; /* That conjugate gradients would have. */
  } minres;
  struct {
    double factor;  /* Of the latest direction in the next. */
    double squares; /* Of the entries of this run's bidiagonal matrix. */
  } lsqr;
  struct {
    double share;   /* See biorthogonal_kernels.h. */
    double squares; /* The reciprocal of the sum of the weights so far. */
  } smoothing;
} gpu_krylov_state;

enum { GPU_HISTORY = 128, GPU_NOTES = 3, GPU_GRACE = 3 };

/* What is kept of an iteration. The notes are the method's own. */
typedef struct {
  double residual, notes[GPU_NOTES];
} gpu_krylov_record;

/* Vectors are contiguous matrices with a column for each state. Only conjugate gradients have more
 * than one, and only in LSQR do x and b differ in length. */
typedef struct gpu_krylov {
  gpu_krylov_state *states;
  gpu_krylov_record *history; /* Optional. Iteration k of a column is at k % GPU_HISTORY. */
  int64_t rows, unknowns, max_iterations;
  int64_t pace; /* As in gpu_system. */
  double tolerance;
  double skew;           /* The largest relative departure that passes as Hermitian. */
  double noise;          /* Residuals that differ by this share or less may do so by rounding. */
  double farthest_guess; /* A first guess with a larger relative residual gives way to zeros. */
  int a_power, m_power;  /* As in gpu_scaling. */
  bool hermitian;        /* The method needs such a matrix. */
  bool takes_latest;     /* As in gpu_system. */
  bool preconditioned;
  bool squared;       /* The method is CGS or TFQMR. */
  bool smoothed;      /* The method is QMR or TFQMR. */
  bool least_squares; /* The method gives the verdict on a true residual. */
  void *x[3];         /* The kept one is absent while it is zeros. */
  void *trial, *b, *r, *p, *q, *u, *v, *w, *t, *d;
  const void *shadow; /* Optional: BiCG's dual right-hand side, not scaled. */
  void *z;            /* The preconditioner's result, unless `diagonal` or nothing stands for it. */
  const void *diagonal; /* z = r ./ diagonal. */
  void *basis;          /* Of GMRES, with */
  gpu_scalar *triangle; /* what gmres_kernels.h describes. */
  int64_t step;         /* Which iteration of the run, or which half of one, this is. */
  int pass;             /* Of a kernel that runs twice in an iteration. */
} gpu_krylov;

/* Scales b and the first guess, which is optional, into the solve's vectors. */
typedef struct {
  gpu_krylov k;
  const void *b, *x0;
  gpu_type b_type, x0_type;
} gpu_krylov_load_args;

typedef gpu_krylov gpu_krylov_choose_x_args, gpu_krylov_make_trial_args,
    gpu_krylov_judge_trial_args, gpu_krylov_keep_trial_args, gpu_krylov_residual_args,
    gpu_krylov_shrink_args, gpu_krylov_rounding_args, gpu_krylov_symmetry_args,
    gpu_krylov_unload_args, gpu_cg_project_args, gpu_cg_direction_args, gpu_cg_curvature_args,
    gpu_cg_step_args, gpu_bicgstab_direction_args, gpu_bicgstab_length_args, gpu_bicgstab_step_args,
    gpu_bicg_args, gpu_cgs_args, gpu_follow_recurrence_args, gpu_gmres_normalise_args,
    gpu_gmres_project_args, gpu_gmres_subtract_args, gpu_gmres_combine_args, gpu_gmres_add_args,
    gpu_gmres_solve_args, gpu_minres_start_args, gpu_minres_normalise_args, gpu_minres_alpha_args,
    gpu_minres_shift_args, gpu_minres_rotate_args, gpu_minres_step_args, gpu_lsqr_start_args,
    gpu_lsqr_left_args, gpu_lsqr_right_args, gpu_lsqr_step_args;

GPU_FN gpu_scalar gpu_scalar_of(double re, double im) {
  const gpu_scalar s = {re, im};
  return s;
}

GPU_FN gpu_scalar gpu_scalar_times(gpu_scalar a, gpu_scalar b) {
  return gpu_scalar_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

GPU_FN gpu_scalar gpu_scalar_over(gpu_scalar a, gpu_scalar b) {
  const double size = fabs(b.re) + fabs(b.im);
  const gpu_scalar turn = {b.re / size, -b.im / size}, top = gpu_scalar_times(a, turn);
  const double bottom = gpu_scalar_times(b, turn).re;
  return gpu_scalar_of(top.re / bottom, top.im / bottom);
}

GPU_FN bool gpu_scalar_is_finite(gpu_scalar s) {
  return isfinite(s.re) && isfinite(s.im);
}

GPU_FN int gpu_krylov_b_power(double largest) {
  return largest > 0 && isfinite(largest) ? -ilogb(largest) : 0;
}
