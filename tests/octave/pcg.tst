%!shared A, b, n
%! A = gallery ("poisson", 20) + spdiags ((1:400)' / 40, 0, 400, 400);
%! n = rows (A);
%! b = sin ((1:n)');

%!test # a zero right-hand side
%! [x, flag, relres, iter, resvec] = gpu_pcg (sparse ([2 1; 1 3]), [0; 0], [], [], [], [], [1; 1]);
%! assert ({x, flag, relres, iter, resvec}, {[0; 0], 0, 0, 0, 0});
%!assert (nthargout (1:2, @gpu_pcg, sparse (0, 0), zeros (0, 1)), {zeros(0, 1), 0})

%!test # an indefinite matrix
%! [x, flag] = gpu_pcg (sparse (diag ([1 -1])), [1; 1]);
%! assert ({x, flag}, {[0; 0], 4});

%!test # the true residual decides, not the recurrence
%! T = spdiags (ones (100, 1) * [-1 2 -1], -1:1, 100, 100);
%! c = sin ((1:100)' .^ 2) + 1;
%! [x, flag, relres] = gpu_pcg (T, c, 1e-14);
%! assert (flag, 3);
%! assert (relres, norm (c - T * x) / norm (c), -0.5);
%! assert (relres > 1e-14 && relres < 1e-11);

%!test # every form of matrix and preconditioner follows Octave's pcg
%! warning ("off", "gpu:host-fallback", "local");
%! [D, L] = deal (diag (full (diag (A))), ichol (A));
%! forms = {{[], []}, {D, []}, {sparse(D), []}, {full(D), []}, {[], D}, {sqrt(D), sqrt(D)}, ...
%!          {@(r) D \ r, []}, {L, L'}, {@(r) L \ r, L'}};
%! for M = forms
%!   [expected, ~, ~, count, history] = pcg (A, b, 1e-9, 200, M{1}{:});
%!   for matrix = {A, full(A), gpuArray(A), @(x) A * x}
%!     [x, flag, relres, iter, resvec] = gpu_pcg (matrix{1}, b, 1e-9, 200, M{1}{:});
%!     assert ({flag, iter, isgpuarray(x)}, {0, count, isgpuarray(matrix{1})});
%!     assert (gather (x), expected, 1e-12);
%!     assert (relres, norm (b - A * gather (x)) / norm (b), 1e-15);
%!     assert (resvec, history, -1e-4);
%!   endfor
%! endfor

%!test # a preconditioner that is applied on the host shows in the profile
%! warning ("off", "gpu:host-fallback", "local");
%! L = ichol (A);
%! assert (profile_of (@() gpu_pcg (A, b, 1e-9, 200, L, L')).host_preconditioner.calls > 4);

%!test # functions are given what b is
%! G = gpuArray (A);
%! x = gpu_pcg (@(x) isgpuarray (x) * (G * x), gpuArray (b), 1e-10);
%! assert (gather (x), A \ b, 1e-9);

%!test # every type
%! H = A + 0.2i * (triu (A, 1) - tril (A, -1));
%! for problem = {{A, single(b)}, {H, b}, {A, b + 1i}, {single(full (H)), b}, {@(x) H * x, b}}
%!   [matrix, rhs] = problem{1}{:};
%!   [x, flag] = gpu_pcg (matrix, rhs, 1e-5);
%!   exact = merge (isreal (matrix), A, H) \ double (rhs);
%!   assert ({flag, isa(x, "single")}, {0, isa(matrix, "single") || isa(rhs, "single")});
%!   assert (norm (x - exact) < 1e-4 * norm (exact));
%! endfor

%!test # the scale of b does not matter
%! for scale = {1e-300, 1e300, single(1e-30), single(1e30)}
%!   [x, flag] = gpu_pcg (A, scale{1} * b, 1e-5, [], "jacobi");
%!   assert (flag, 0);
%!   assert (double (x / scale{1}), A \ b, 1e-4);
%! endfor

%!test # limits, and a first guess that stays as it was
%! x0 = gpuArray (ones (n, 1));
%! [x, flag, relres, iter, resvec] = gpu_pcg (A, b, 1e-12, 5, [], [], x0);
%! [expected, ~, ratio] = pcg (A, b, 1e-12, 5, [], [], ones (n, 1));
%! assert ({flag, iter, numel(resvec), gather(x0)}, {1, 5, 6, ones(n, 1)});
%! assert ({gather(x), relres}, {expected, ratio}, 1e-12);
%! assert (nthargout ([2 4], @gpu_pcg, A, b, 1e-8, [], [], [], A \ b), {0, 0});
%! assert (nthargout ([2 3], @gpu_pcg, A, b, [], 0), {1, 1});

%!test # singular preconditioners
%! warning ("off", "gpu:host-fallback", "local");
%! for M = {diag([0; ones(n - 1, 1)]), ones(n), @(r) r / 0}
%!   assert (nthargout (1:2, @gpu_pcg, A, b, [], [], M{1}), {zeros(n, 1), 2});
%! endfor

%!test # NaN ends the solve at once
%! assert (nthargout (2:4, @gpu_pcg, A, [NaN; b(2:end)]), {1, NaN, 0});
%! assert (nthargout (2:4, @gpu_pcg, A + sparse (3, 3, NaN, n, n), b), {1, NaN, 0});

%!test # an error in a function passes through and leaks nothing
%! before = gpuDevice ().UsedMemory;
%! failure = error_of (@() gpu_pcg (A, gpuArray (b), [], [], @(r) error ("my:own", "stop")));
%! assert ({failure.identifier, gpuDevice().UsedMemory}, {"my:own", before});

%!test # the same bits every time
%! assert (gpu_pcg (A, b, 1e-10), gpu_pcg (A, b, 1e-10));

%!testif ; test_data () # the public matrices take the listed iterations
%! for matrix = public_matrices ()
%!   if (matrix.jacobi > 0)
%!     rhs = matrix.A * ones (rows (matrix.A), 1);
%!     [x, flag, relres, iter] = gpu_pcg (matrix.A, rhs, 1e-8, [], "jacobi");
%!     if (strcmp (matrix.name, "nos7")) # Rounding in A*x alone is about 1e-8 of b.
%!       assert (flag, merge (relres <= 1e-8, 0, 3));
%!       assert (norm (rhs - matrix.A * x) < 1e-7 * norm (rhs));
%!     else
%!       assert (flag, 0);
%!       assert (norm (rhs - matrix.A * x) <= 1.0001e-8 * norm (rhs));
%!       assert (iter, matrix.jacobi, -0.15);
%!     endif
%!   endif
%! endfor
