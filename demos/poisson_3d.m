## Heat flow in a cube with a hot spot, and each function of the package beside
## plain Octave on the data of that problem.

function poisson_3d ()
  warning ("off", "gpu:no-device", "local");
  if (canUseGPU ())
    printf ("Running on %s.\n", gpuDevice ().Name);
  else
    printf ("No GPU is in use: running on the CPU back end.\n");
  endif
  side = merge (canUseGPU (), 64, 40);
  n = side ^ 3;
  T = spdiags (ones (side, 1) * [-1 2 -1], -1:1, side, side);
  I = speye (side);
  A = kron (T, I, I) + kron (I, T, I) + kron (I, I, T);
  [x, y, z] = ndgrid (linspace (0, 1, side));
  heat = exp (-50 * ((x(:) - 0.3) .^ 2 + (y(:) - 0.5) .^ 2 + (z(:) - 0.6) .^ 2));
  printf ("A cube of %d^3 = %d unknowns, with the data already on the device.\n\n", side, n);
  printf ("%-18s %12s %12s %9s %10s\n", "", "gpu (ms)", "Octave (ms)", "speed-up", "error");

  [G, g] = deal (gpuArray (A), gpuArray (heat));
  u = compare ("gpu_pcg", @() gpu_pcg (G, g, 1e-10, [], "jacobi"),
               @() solve_plainly (A, heat));
  compare ("gpu_spmv", @() gpu_spmv (G, g), @() A * heat);

  ## The lines of the grid from cold to hot, and the products between them.
  lines = reshape (u, [], side);
  L = gpuArray (lines);
  compare ("gpu_argsort_rows", @() gpu_argsort_rows (L), @() nthargout (2, @sort, lines, 2));
  compare ("gpu_argsort_cols", @() gpu_argsort_cols (L), @() nthargout (2, @sort, lines, 1));
  compare ("gpu_gemm", @() gpu_gemm (L, L, "transb", "t"), @() lines * lines');

  ## The Jacobian of each cell as the heat distorts it, plain and homogeneous.
  for order = [3 4]
    J = full (eye (order)) + rand (order, order, n) .* reshape (u / max (u) / 5, 1, 1, n);
    pages = gpuArray (J);
    name = sprintf ("gpu_inv%dx%d", order, order);
    compare (name, @() feval (name, pages), @() invert_each (J));
  endfor
  printf ("\nThe hottest point is at %.4f.\n", max (u));
endfunction

function expected = compare (name, ours, plain)
  start = tic ();
  expected = plain ();
  theirs = toc (start);
  seconds = gputimeit (ours);
  deviation = norm (gather (ours ())(:) - expected(:)) / norm (expected(:));
  printf ("%-18s %12.3f %12.1f %8.1fx %10.1e\n", name, 1000 * seconds, 1000 * theirs,
          theirs / seconds, deviation);
  assert (deviation < 1e-8);
endfunction

function J = invert_each (J)
  for p = 1:size (J, 3)
    J(:,:,p) = inv (J(:,:,p));
  endfor
endfunction

function x = solve_plainly (A, b)
  [x, ~] = pcg (A, b, 1e-10, 1000, diag (full (diag (A))));
endfunction
