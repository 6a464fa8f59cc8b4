## Rank and condition in \, /, inv, ^ and the page functions: values and warnings against Octave's.

## F must give what it gives on the host, within TOLERANCE of the largest element, and warn alike.
%!function compare (f, args, tolerance)
%!  moved = [{gpuArray(args{1})}, cellfun(@somewhere, args(2:end), "UniformOutput", false)];
%!  ## Octave remembers that a variable is singular, and warns only the first time.
%!  args{1} = 1 * args{1};
%!  [expected_id, expected_text, expected] = warning_of (@() f (args{:}));
%!  [id, text, actual] = warning_of (@() f (moved{:}));
%!  assert ([id, " ", strtok(text, ",")], [expected_id, " ", strtok(expected_text, ",")]);
%!  assert (isgpuarray (actual{1}));
%!  if (isfinite (tolerance))
%!    assert_same (actual{1}, expected{1}, tolerance / double (eps (class (expected{1}))));
%!  endif
%!endfunction

## A matrix of rank R, and the solution of least norm, which follows from its two factors.  A
## square one has a column of zeros, so that a pivot is zero however the library rounds.
%!function [A, b, x] = deficient_system (m, n, r, type)
%!  left = double (round (4 * random_array ([m, r], type))) + 16 * eye (m, r);
%!  right = double (round (4 * random_array ([r, n], type))) + 16 * eye (r, n);
%!  right(:,end) *= m != n;
%!  b = random_array ([m, 2], type);
%!  A = cast (left * right, class (b));
%!  x = cast (right \ (left \ double (b)), class (b));
%!endfunction

%!test # a regression with a redundant column gets the solution of least norm
%! warning ("error", "gpu:host-fallback", "local");
%! x = (1:10)';
%! A = [ones(10, 1), x + 1000, x];
%! compare (@mldivide, {A, sin(x)}, 1e-9);
%! compare (@mldivide, {A', [1; 2; 3]}, 1e-9);
%! compare (@(A, b) b' / A', {A, sin(x)}, 1e-9);
%! assert_same (gpuArray (A) \ sin (x), pinv (A) * sin (x), 1e-9 / eps);

%!test # so does one with an intercept and a column for each group, whatever its length
%! warning ("error", "gpu:host-fallback", "local");
%! for m = [12, 2000, 60000]
%!   for type = {"double", "single"}
%!     groups = mod ((0:m-1)', 4) == 0:3;
%!     A = cast ([ones(m, 1), groups], type{1});
%!     assert_same (gpuArray (A) \ (groups * (1:4)'), cast ([2; -1; 0; 1; 2], type{1}), 16 * sqrt (m));
%!   endfor
%! endfor

%!test # a Hilbert matrix warns from the order at which Octave does
%! warning ("error", "gpu:host-fallback", "local");
%! assert (warning_of (@() gpuArray (hilb (12)) \ ones (12, 1)), "Octave:nearly-singular-matrix");
%! for n = [2:10, 12, 13]
%!   tolerance = merge (n < 12, 10 * eps * cond (hilb (n)), Inf);
%!   compare (@mldivide, {hilb(n), ones(n, 1)}, tolerance);
%!   compare (@(A, b) b / A, {hilb(n), ones(1, n)}, tolerance);
%!   compare (@inv, {hilb(n)}, tolerance);
%!   compare (@(A) A ^ -1, {hilb(n)}, tolerance);
%! endfor
%! [~, ~, x] = warning_of (@() gpuArray (hilb (12)) \ ones (12, 1));
%! assert_same (hilb (12) * x{1}, ones (12, 1), 12, norm (gather (x{1}), Inf));

%!test # a square matrix that lacks full rank warns, whether a pivot is zero or a rounding error
%! seed (8);
%! for type = float_types ()
%!   for n = [4, 20, 50]
%!     A = random_array ([n, n - 2], type{1}) * random_array ([n - 2, n], type{1});
%!     for f = {@(A) A \ A(:,1), @(A) A(1,:) / A, @inv, @(A) pagemldivide (A, A(:,1))}
%!       assert (regexp (warning_of (@() f{1} (gpuArray (A))), "^Octave:(nearly-)?singular-matrix$"), 1);
%!     endfor
%!   endfor
%! endfor

%!test # matrices of every shape and type that lack full rank
%! warning ("error", "gpu:host-fallback", "local");
%! seed (1);
%! for type = float_types ()
%!   for dims = [3 3 1; 6 6 4; 40 40 20; 9 4 3; 4 9 3; 120 30 29; 30 120 7]'
%!     [A, b, x] = deficient_system (num2cell (dims){:}, type{1});
%!     [id, ~, actual] = warning_of (@() gpuArray (A) \ somewhere (b));
%!     assert (isempty (id), ! issquare (A));
%!     assert_same (actual{1}, x, 2000);
%!   endfor
%! endfor

%!test # small singular values that are no rounding errors are kept, as Octave keeps them
%! warning ("error", "gpu:host-fallback", "local");
%! seed (2);
%! for type = float_types ()
%!   A = random_array ([300, 3], type{1});
%!   scales = [1, 1, 20 * eps(class (A))];
%!   assert_same ((gpuArray (A .* scales) \ sum (A, 2)) .* scales', ones (3, 1, class (A)), 1000);
%!   compare (@mldivide, {A .* [1, 1, eps(class (A)) / 20], sum(A, 2)}, 1000 * eps (class (A)));
%! endfor
%! t = linspace (0, 1, 50)';
%! compare (@mldivide, {vander(t, 12), exp(t)}, 1e-6);
%! fit = vander (t, 30) * (gpuArray (vander (t, 30)) \ exp (t));
%! assert_same (fit, exp (t), 100);

%!test # a harmless diagonal does not hide a bad condition, and a triangle is still substituted
%! warning ("error", "gpu:host-fallback", "local");
%! seed (3);
%! for U = {gallery("kahan", 120), eye(70) - triu(ones (70), 1), single(eye (40) - triu (ones (40), 1)) * 1i}
%!   n = rows (U{1});
%!   for A = {U{1}, U{1}'}
%!     assert (warning_of (@() gpuArray (A{1}) \ ones (n, 1)), "Octave:nearly-singular-matrix");
%!     compare (@mldivide, {A{1}, ones(n, 1)}, n * eps (class (A{1})));
%!     compare (@(A, b) b / A, {A{1}, ones(1, n)}, n * eps (class (A{1})));
%!     compare (@inv, A, n * eps (class (A{1})));
%!   endfor
%!   compare (@mldivide, {U{1}([2, 1, 3:n],:), ones(n, 1)}, sqrt (eps (class (U{1}))));
%!   ## Whether Octave's own \ finds this rank depends on how its LAPACK rounds.
%!   [A, b] = deal ([U{1}; zeros(1, n)], ones (n + 1, 1));
%!   least = pinv (A) * b;
%!   assert (gather (gpuArray (A) \ b), least, sqrt (eps (class (A))) * norm (least, Inf));
%! endfor

%!test # nor does a diagonal with a wide range send a triangle to the host
%! warning ("error", "gpu:host-fallback", "local");
%! for A = {[1 2; 0 1e-20], [1 0; 2 1e-20], [1 0; 0 1e-20], [1 2; 0 1e-14], [1 2; 0 0], [1 0; 0 0], zeros(2), [1 2; 2 4]}
%!   compare (@mldivide, {A{1}, [1; 1]}, 8 * eps);
%!   compare (@mldivide, {A{1}, [1 2i; 1 3]}, 8 * eps);
%!   compare (@mldivide, {A{1}, sparse([1; 1])}, 8 * eps);
%!   compare (@inv, A, 8 * eps);
%!   compare (@(A) A ^ -1, A, 8 * eps);
%! endfor

%!test # badly scaled and Vandermonde matrices warn exactly where Octave does
%! warning ("error", "gpu:host-fallback", "local");
%! seed (4);
%! for type = float_types ()
%!   A = random_array ([8, 8], type{1}) + 8 * eye (8);
%!   precision = eps (class (A));
%!   for small = [1000, 1 / 1000] * precision
%!     scales = [ones(1, 7), small];
%!     for M = {A .* scales, A .* scales', (A' * A) .* sqrt(scales' * scales)}
%!       compare (@mldivide, {M{1}, (1:8)'}, 1000 * precision);
%!       compare (@inv, M, 1000 * precision);
%!     endfor
%!   endfor
%! endfor
%! for n = [5, 9, 16, 20]
%!   compare (@mldivide, {vander(1:n), sin(1:n)'}, merge (n < 10, 1e-6, Inf));
%! endfor

%!test # the second output of inv is Octave's estimate, and stands in for the warning
%! seed (5);
%! for type = float_types ()
%!   for n = [2, 5, 30]
%!     A = random_array ([n, n], type{1});
%!     for M = {A, A' * A + eye(n)}
%!       [~, rc] = inv (gpuArray (M{1}));
%!       assert_same (rc, nthargout (2, @inv, M{1}), 100 * cond (M{1}));
%!     endfor
%!     assert (ishermitian (inv (gpuArray (M{1}))));
%!   endfor
%! endfor
%! [id, ~, results] = warning_of (@() inv (gpuArray ([1 2; 2 4])), 2);
%! assert ({id, gather(results{1}), gather(results{2})}, {"", Inf(2), 0});

%!test # NaN and Inf
%! for bad = [NaN, Inf]
%!   for A = {[1 bad; 2 3], [1 bad; 0 3], [bad 0; 1i 3], single([bad 1; 2 3])}
%!     compare (@mldivide, {A{1}, [1; 1]}, 0);
%!     compare (@mldivide, {[A{1}; 1 1], [1; 1; 1]}, 0);
%!     for f = {@inv, @det, @(A) A ^ -1}
%!       compare (f{1}, A, 4 * eps (class (A{1})));
%!     endfor
%!   endfor
%!   for A = {[1 2; 3 4], [1 2; 2 4], [1 2; 3 4; 5 7], [1 2 3; 4 5 7]}
%!     compare (@mldivide, {A{1}, [bad; ones(rows (A{1}) - 1, 1)]}, 0);
%!   endfor
%! endfor
%! for bad = [0, NaN, Inf]
%!   compare (@inv, {bad}, 0);
%! endfor

%!test # the scale of a system does not matter
%! warning ("error", "gpu:host-fallback", "local");
%! for scale = {1e300, 1e-300, 1e300i, single(1e35), single(1e-35)}
%!   for A = {[1 2; 3 4], [2 1; 1 3], [1 2; 0 4], [1 2; 3 4; 5 7], [1 2 3; 4 5 7], [1 0; 2 0; 3 0]}
%!     b = (1:rows (A{1}))';
%!     compare (@mldivide, {scale{1} * A{1}, scale{1} * b}, 200 * eps (class (scale{1})));
%!     compare (@mldivide, {scale{1} * A{1}, b}, 200 * eps (class (scale{1})));
%!   endfor
%! endfor

%!test # a well-conditioned solve reads little back
%! seed (6);
%! [A, b] = deal (gpuArray (randn (50) + 20 * eye (50)), gpuArray (randn (50, 1)));
%! entries = profile_of (@() A \ b);
%! assert (entries.readback.calls <= 6);
%! assert (! any (isfield (entries, {"download", "svd"})));

%!test # a column beside the solve clears a matrix that is far from singular, and only such a one
%! seed (9);
%! for type = {"double", "complex double"}
%!   [U, b] = deal (orth (random_array ([60, 60], type{1})), ones (60, 1));
%!   for A = {gpuArray(U), gpuArray(U' * U + 1)}
%!     assert (profile_of (@() A{1} \ b).triangular_solve.calls, 2);
%!   endfor
%!   for small = 10 .^ -[6:2:12, 17:20]
%!     for k = randi (60, 1, 3)
%!       scales = merge (1:60 == k, small, 1);
%!       compare (@mldivide, {scales' .* U, b}, Inf);
%!       compare (@mldivide, {U .* scales, b}, Inf);
%!     endfor
%!   endfor
%! endfor

%!test # Octave's diagonal and permutation matrices divide by their own rules
%! warning ("error", "gpu:host-fallback", "local");
%! b = [1 4; 2 5; 3 6];
%! for D = {diag([1 0 1e-20]), single(diag ([1i 2 4])), 2 * eye(3, 2), 2 * eye(3, 4), eye(3)(:,[2 3 1])}
%!   compare (@(b) D{1} \ b, {b}, 4 * eps (class (D{1})));
%!   ## Octave 7's own / writes out of bounds for a diagonal matrix that is not square.
%!   assert_same (gpuArray (b') / D{1}', (D{1} \ b)', 4);
%! endfor

%!test # a sparse triangle with a full diagonal is substituted in silence, whatever its condition
%! warning ("error", "gpu:host-fallback", "local");
%! penalised = gallery ("poisson", 8) + sparse (1, 1, 1e40, 64, 64);
%! for U = {sparse([1 2; 0 1e-20]), sparse([1 0; 0 1e-20i]), sparse(eye (70) - triu (ones (70), 1)), chol(penalised)}
%!   b = ones (rows (U{1}), 2);
%!   for args = {{U{1}, b}, {U{1}', 1i * b}, {U{1}, sparse(b)}}
%!     compare (@mldivide, args{1}, 64 * eps);
%!   endfor
%! endfor

%!test # other sparse triangles get Octave's answer and warning
%! for U = {[1 2; 0 0], [0 0; 2 1], [1 0; 0 0], [0 0; 0 0], [1 Inf; 0 1], [NaN 1; 0 1]}
%!   compare (@mldivide, {sparse(U{1}), [1 0; 1 0]}, 4 * eps);
%! endfor

%!test # a sparse positive definite matrix warns of a penalty where Octave does, and stays on the device
%! warning ("error", "gpu:host-fallback", "local");
%! for A = {gallery("poisson", 10), gallery("tridiag", 100)}
%!   for penalty = [0, 1e12, 1e20]
%!     compare (@mldivide, {A{1} + sparse(1, 1, penalty, 100, 100), ones(100, 1)}, 1e-11);
%!   endfor
%! endfor

%!test # a penalty does not hide that another part of the matrix is singular
%! N = gallery ("tridiag", 10);
%! N([1, end]) = 1;
%! A = blkdiag (N, gallery ("tridiag", 5) + sparse (1, 1, 1e20, 5, 5));
%! compare (@mldivide, {A, [N * (1:10)'; ones(5, 1)]}, 1e-11);

%!test # pages that lack full rank get the solution of least norm, and leave their neighbours alone
%! seed (7);
%! for type = float_types ()
%!   for dims = [2 2 1; 5 5 3; 32 32 11; 36 36 9; 7 3 2; 3 7 2; 32 20 19; 1 4 1; 4 1 1]'
%!     [m, n, r] = num2cell (dims){:};
%!     [bad, b, x] = deficient_system (m, n, r, type{1});
%!     good = random_array ([m, n], type{1}) + 4 * max (m, n) * eye (m, n);
%!     [id, ~, X] = warning_of (@() pagemldivide (gpuArray (cat (3, good, bad, 0 * bad, good)), b));
%!     assert (isempty (id), m != n);
%!     assert_same (X{1}(:,:,2), x, 2000);
%!     assert_same (X{1}(:,:,3), zeros (n, 2, class (b)), 1);
%!     assert_same (X{1}(:,:,[1, 4]), repmat (good \ b, 1, 1, 2), 64);
%!     [id, ~, X] = warning_of (@() pagefun (@mrdivide, b', gpuArray (cat (3, good', bad'))));
%!     assert (isempty (id), m != n);
%!     assert_same (X{1}(:,:,2), x', 2000);
%!   endfor
%! endfor

%!test # a page is judged as the matrix would be
%! x = (1:10)';
%! for A = {hilb(4), [1 2; 0 1e-20], [1 0; 2 1e-20], [1 2; 0 0], [1 2; 2 4], [1 1e-20; 1 2e-20], 1e300 * [1 2; 3 4], ...
%!          1e-300 * [1 2; 3 4], single(eye (32) - triu (ones (32), 1)), [ones(10, 1), x + 1000, x], ...
%!          1e300 * [1 2; 3 4; 5 7], 1e-300i * [1 2 3; 4 5 7], [1 2; 3 NaN; 5 7], [1 2; 3 Inf; 5 7]}
%!   b = sin (1:rows (A{1}))';
%!   [expected_id, ~, expected] = warning_of (@() (1 * A{1}) \ b);
%!   [id, ~, X] = warning_of (@() pagemldivide (cat (3, A{1}, A{1}), somewhere (b)));
%!   assert (id, expected_id);
%!   assert_same (X{1}(:,:,2), expected{1}, merge (isa (A{1}, "single"), 64, 1e6));
%! endfor
%! assert (warning_of (@() pagemldivide (hilb (12), ones (12, 1))), "Octave:nearly-singular-matrix");
%! assert (warning_of (@() pagemldivide (hilb (11), ones (11, 1))), "");
%! [id, ~, X] = warning_of (@() pagemldivide (cat (3, [1 NaN; 2 3], [2 0; 1 1]), [2; 2]));
%! assert ({id, X{1}}, {"Octave:singular-matrix", cat(3, [NaN; NaN], [1; 1])});

%!test # one right-hand side gives what it gives among several, whatever the other pages are
%! warning ("off", "Octave:singular-matrix", "local");
%! seed (6);
%! for type = {"double", "single"}
%!   for n = [5, 11, 16, 20, 32]
%!     A = cast (randn (n, n, 40), type{1});
%!     R = A(:,:,1) + n * eye (n);
%!     A(:,:,3:3:30) = cat (3, tril (R), triu (R), round (R - n * eye (n)), hilb (n), ones (n), R * realmin (type{1}),
%!                          R / n * realmax (type{1}) / 8, R .* (rand (n) < 0.3 | eye (n)), R + NaN, eye (n)(end:-1:1,:));
%!     B = cast (randn (n, 2, 40), type{1});
%!     B(2,1,31) = Inf;
%!     assert (gather (pagemldivide (gpuArray (A), B(:,1,:))), gather (pagemldivide (gpuArray (A), B)(:,1,:)));
%!   endfor
%! endfor

%!test # pagefun (@inv) warns as inv does
%! for A = {hilb(4), hilb(13), ones(2), single([1 2; 0 1e-10]), ones(40), 0}
%!   pages = gpuArray (cat (3, full (eye (rows (A{1}))), A{1}));
%!   assert (warning_of (@() pagefun (@inv, pages)), warning_of (@() inv (A{1})));
%!   assert (warning_of (@() pagefun (@inv, pages), 2), "");
%! endfor

%!test # no right-hand side needs no solve, and gives no warning
%! warning ("error", "gpu:host-fallback", "local");
%! compare (@mldivide, {ones(2), zeros(2, 0)}, 0);
%! compare (@(b) (2 * eye (2)) \ b, {zeros(2, 0)}, 0);

%!error <mrdivide: nonconformant arguments \(op1 is 1x3, op2 is 2x2\)> gpuArray ([1 1 1]) / [1 2; 3 4]
