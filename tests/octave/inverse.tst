%!shared B, adjugate
%! B = [2 1 0; 1 3 1; 0 1 2];
%! adjugate = [5 -2 1; -2 4 -2; 1 -2 5];

%!test # a singular page does not disturb its neighbours
%! [Y, rc] = gpu_inv3x3 (cat (3, B, ones (3), B));
%! assert (Y, cat (3, adjugate / 8, Inf (3), adjugate / 8), eps);
%! assert (rc, cat (3, 1/5, 0, 1/5), eps);

%!test # at every order, singular and NaN pages are marked as a whole
%! for n = [2:5, 9, 70]
%!   good = full (2 * eye (n));
%!   [spoilt, infinite] = deal (good);
%!   spoilt(end) = NaN;
%!   infinite(2) = Inf;
%!   [Y, rc] = pageinv (cat (3, ones (n), spoilt, good, zeros (n), infinite));
%!   assert (Y, cat (3, Inf (n), NaN (n), good / 4, Inf (n), Inf (n)));
%!   assert (rc(:)', [0, NaN, 1, 0, 0]);
%! endfor

%!test # the determinant may be out of range
%! for k = {1e150, 1e-150, 1e300, single(1e15), single(1e-15), 1e200i}
%!   assert_same (8 * k{1} * gpu_inv3x3 (k{1} * B), cast (adjugate, class (k{1})), 4);
%! endfor

%!test # cofactors would cancel
%! seed (1);
%! for n = [3 4]
%!   for trial = 1:20
%!     [Q, ~] = qr (randn (n));
%!     d = [1, 1e-7 * ones(1, n - 1)];
%!     exact = Q * diag (1 ./ d) * Q';
%!     assert (norm (pageinv (Q * diag (d) * Q') - exact) / norm (exact) < 5e-9);
%!   endfor
%! endfor

%!assert (gpu_inv3x3 (1i * eye (3)), full (-1i * eye (3)))
%!assert (gpu_inv4x4 (eye (4)(:,[2 3 4 1])), full (eye (4)([2 3 4 1],:)))
%!assert (gpu_inv3x3 (logical ([0 1 0; 1 0 0; 0 0 1])), [0 1 0; 1 0 0; 0 0 1])
%!assert (pageinv (cat (3, 0, -0, Inf, 4, NaN)), cat (3, Inf, -Inf, 0, 0.25, NaN))

%!test # empty input
%! [Y, rc] = gpu_inv3x3 (zeros (3, 3, 0, 2, "single"));
%! assert_same (Y, zeros (3, 3, 0, 2, "single"));
%! assert_same (rc, zeros (1, 1, 0, 2, "single"));
%! assert (nthargout (1:2, @pageinv, []), {[], rcond([])});

%!test # as accurate as inv, and the input stays as it was
%! seed (2);
%! for type = float_types ()
%!   for n = [1:6, 16, 33, 80]
%!     X = random_array ([n, n, 2, 3], type{1});
%!     G = gpuArray (X);
%!     [Y, rc] = pageinv (G);
%!     assert (isgpuarray (Y) && isgpuarray (rc));
%!     assert (size (rc), [1 1 2 3]);
%!     assert_same (G, X);
%!     [Y, rc] = gather (Y, rc);
%!     for p = 1:6
%!       condition = cond (double (X(:,:,p)), 1);
%!       assert_same (Y(:,:,p), inv (X(:,:,p)), 8 * condition);
%!       assert_same (rc(p), cast (1 / condition, class (X)), 8 * condition);
%!     endfor
%!   endfor
%! endfor
