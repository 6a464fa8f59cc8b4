## The call forms of chol, lu, qr, svd, eig, det, inv and ^, and the ends of the range.

%!test # every form that works on the host works, with results of the same sizes and values
%! warning ("off", "gpu:host-fallback", "local");
%! warning ("off", "Octave:lu:sparse_input", "local");
%! forms = {@chol, {}; @chol, {"lower"}; @chol, {"Upper"}; @chol, {"vector"}; @chol, {"lower", "vector"};
%!          @chol, {"upper", "lower"}; @lu, {}; @lu, {"vector"};
%!          @qr, {}; @qr, {0}; @qr, {"vector"}; @qr, {[1; 2; 3]}; @qr, {[1; 2; 3], 0}; @svd, {}; @svd, {0};
%!          @svd, {"econ"}; @eig, {}; @eig, {"Matrix"}; @eig, {"vector"}; @eig, {"nobalance"};
%!          @eig, {hilb(3)}; @eig, {hilb(3), "chol", "vector"}; @det, {}; @inv, {}};
%! H = [4 1 0; 1 3 1; 0 1 5];
%! compared = 0;
%! for A = {H, sparse(H), speye(3), H - 3.5 * eye(3), single(H)}
%!   for form = forms'
%!     [f, options] = form{:};
%!     for count = 1 + isequal (f, @qr):3 + isequal (f, @lu)
%!       try
%!         expected = nthargout (1:count, f, A{1}, options{:});
%!       catch
%!         continue;
%!       end_try_catch
%!       actual = nthargout (1:count, f, gpuArray (A{1}), options{:});
%!       if (count == 1)
%!         [expected, actual] = deal ({expected}, {actual});
%!       endif
%!       for k = 1:count
%!         ## The signs of vectors are free.
%!         assert_same (abs (full (actual{k})), abs (full (expected{k})), 256);
%!       endfor
%!       compared++;
%!     endfor
%!   endfor
%! endfor
%! assert (compared >= 200, "only %d forms were compared", compared);

%!test # eig of matrices that are not Hermitian: Octave's values, with unit vectors
%! warning ("error", "gpu:host-fallback", "local");
%! seed (11);
%! for n = [2, 5, 40, 130]
%!   for type = float_types ()
%!     A = random_array ([n, n], type{1});
%!     [V, D] = gather (nthargout (1:2, @eig, gpuArray (A)){:});
%!     [values, expected, allowed] = deal (gather (eig (gpuArray (A))), eig (A), 16 * n * eps (class (A)));
%!     assert (norm (A * V - V * D, 1) <= allowed * norm (A, 1));
%!     assert (vecnorm (V), ones (1, n, class (A)), allowed);
%!     assert ([isreal(values), isreal(V), isreal(D)], repmat (isreal (expected), 1, 3));
%!     apart = abs (values - expected.');
%!     assert (max ([min(apart), min(apart')]) <= allowed * norm (A, 1));
%!   endfor
%! endfor
%! ## Without balancing these would lose every digit.
%! scales = 10 .^ (0:20:60);
%! A = [4, 1, 0, 2; 1, -3, 1, 0; 2, 1, 9, 1; 0, 3, 1, 1];
%! assert_same (sort (eig (gpuArray (scales' .* A ./ scales))), sort (eig (A)), 64);
%! assert_same (sort (eig (gpuArray (A * 1e300))), sort (eig (A * 1e300)), 64);
%! assert_same (sort (eig (gpuArray ([1, 2; 0, 3]), "balance", "vector")), [1; 3]);

%!test # larger singular vectors, at full rank and below it
%! seed (12);
%! for dims = {[140, 140], [200, 130], [130, 200]}
%!   for type = float_types ()
%!     A = random_array (dims{1}, type{1});
%!     A = pick (A, A, A(:,[1:end-5, 1:5]), A .* 10 .^ -linspace (0, 20, columns (A)), 0 * A);
%!     options = pick ({}, {"econ"});
%!     [U, S, V] = gather (nthargout (1:3, @svd, gpuArray (A), options{:}){:});
%!     allowed = 200 * eps (class (A));
%!     assert (norm (U * S * V' - A) <= allowed * norm (A));
%!     assert (norm (U' * U - eye (columns (U))) + norm (V' * V - eye (columns (V))) <= allowed);
%!     assert (diag (S), svd (A), allowed * norm (A));
%!   endfor
%! endfor

%!test # a sparse chol with a permutation is passed on, and its flag stays on the host
%! warning ("off", "gpu:host-fallback", "local");
%! [R, p, Q] = chol (gpuArray (speye (3)));
%! assert_same (R, speye (3));
%! assert_same (Q, speye (3));
%! assert (p, 0);

%!test # a count or an option means its value, whatever its class and wherever it lives
%! warning ("error", "gpu:host-fallback", "local");
%! A = [1 2; 3 4];
%! for class = {@double, @int8, @int32, @int64, @sparse}
%!   for place = {@(x) x, @gpuArray}
%!     for n = [-2, 0, 1, 3]
%!       assert_same (gpuArray (A) ^ place{1} (class{1} (n)), full (A ^ n), 64);
%!     endfor
%!     zero = place{1} (class{1} (0));
%!     [Q, R] = qr (gpuArray ([A; A]), zero);
%!     [U, S, V] = svd (gpuArray ([A; A]), zero);
%!     assert ([size(Q), size(R), size(U), size(S)], [4, 2, 2, 2, 4, 2, 2, 2]);
%!   endfor
%! endfor
%! assert_same (A ^ gpuArray (3), A ^ 3);
%! assert (isgpuarray (A ^ gpuArray (1)));
%! assert_same (gpuArray (A) ^ single (3), A ^ single (3));
%! assert_same (gpuArray (A) ^ true, A);
%! assert_same (gpuArray (A > 1) ^ 2, (A > 1) ^ 2);
%! assert_same (gpuArray ([0 1; 1 0]) ^ int8 (-128), [1 0; 0 1], 1);

%!test # svd takes MATLAB's "vector" and "matrix"
%! A = [1 2; 3 4; 5 7];
%! [U, s, V] = svd (gpuArray (A), "vector");
%! assert_same (s, svd (A), 16);
%! assert (size (U), [3, 3]);
%! [U, s, V] = svd (gpuArray (A), "econ", "vector");
%! assert_same (U * (s .* V'), A, 16);
%! assert_same (svd (gpuArray (A), "matrix"), [diag(svd (A)); 0, 0], 16);
%! assert_same (svd (gpuArray (A'), "econ", "matrix"), full (diag (svd (A))), 16);

%!test # factorisations near realmax and realmin
%! warning ("error", "gpu:host-fallback", "local");
%! seed (1);
%! for type = float_types ()
%!   A = random_array ([6, 4], type{1});
%!   H = A' * A + eye (4);
%!   for scale = [realmax(class (A)) / 128, sqrt(realmax (class (A))), sqrt(realmin (class (A))), realmin(class (A)) * 1024]
%!     agree (@svd, {scale * A}, 64);
%!     agree (@eig, {scale * H}, 64);
%!     agree (@chol, {scale * H}, 64);
%!     agree (@(A) lu (A, "vector"), {scale * A}, 64, 3);
%!     [Q, R] = qr (gpuArray (scale * A), 0);
%!     assert_same (Q * (R / scale), A, 64);
%!     [U, S, V] = svd (gpuArray (scale * A), 0);
%!     assert_same (U * (S / scale) * V', A, 64);
%!   endfor
%!   scales = [realmax(class (A)) / 128, 1, realmin(class (A)) * 1024, 1];
%!   [Q, R] = qr (gpuArray (A .* scales), 0);
%!   assert_same (Q * (R ./ scales), A, 64);
%! endfor

%!test # only the determinant itself can leave the range, and that of a triangle is its diagonal's
%! warning ("error", "gpu:host-fallback", "local");
%! for d = {[1e300, 1e300, 1e-300, 1e-300], [1e-300, 1e-300, 1e300i, 3], [1e300, -1e300], [1e-300, 1e-300], ...
%!          single([1e30, 1e30, 1e-30, 1e-20]), [2^-1060, 2^1000]}
%!   agree (@det, {full(diag (d{1}))}, 8);
%! endfor
%! agree (@det, {[0 1e300 0; 1e300 0 0; 0 0 1e-300]}, 8);
%! agree (@det, {eye(60) + tril(3 * ones (60), -1)}, 0);
%! agree (@det, {[1 2; 2 4]}, 1);

%!test # factorisations of a singular matrix do not warn
%! for f = {@det, @lu, @qr, @svd, @eig}
%!   assert (warning_of (@() f{1} (gpuArray (ones (3)))), "");
%! endfor
