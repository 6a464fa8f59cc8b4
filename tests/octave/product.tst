%!function a = apply (op, a)
%!  a = {a, a.', a'}{op == "ntc"};
%!endfunction

%!test # sub-matrices
%! A = gpuArray ([1 2 3; 4 5 6; 7 8 9]);
%! C = gpuArray ([1 2; 3 4; 5 6]);
%! assert (gather (A(1:2,1:2) * C(2:3,1:2)), [13 16; 37 46]);

%!assert (gpu_spmv (sparse ([2 1; 1 3]), [1; 1], "beta", 0, "y", [NaN; NaN]), [3; 4])
%!assert (gpu_gemm ([2 1; 1 3], [1; 1], "beta", 0, "c", [NaN; Inf]), [3; 4])
%!assert (gpu_gemm ([1 NaN], [1; 1], "alpha", 0), NaN)
%!assert (gather (gpuArray (sparse ([1i 2 0; 0 3 4i]))' * [1; 1i]), [-1i; 2+3i; 4])
%!assert (gpu_spmv (sparse ([1i 2 0; 0 3 4i]), [1; 1i], "trans", "c"), [-1i; 2+3i; 4])

%!test # an unstored entry contributes nothing
%! assert (gpu_spmv (sparse ([1 0 0; 0 0 0]), [2 3; NaN Inf; Inf NaN]), [2 3; 0 0]);
%! assert ({gpu_spmv(sparse (0), NaN), gpu_spmv(sparse (0), [NaN, Inf])}, {0, [0, 0]});
%! assert (gpu_gemm (eye (2), [NaN; 1]), [NaN; 1]);

%!test # a real operand has no imaginary zero to spoil an Inf
%! assert (gpu_spmv (speye (2), [complex(Inf, 1); 1]), [complex(Inf, 1); 1]);
%! assert (gpu_gemm ([1 1], [complex(Inf, 1); 1]), complex (Inf, 1));

%!test # scalars, ranges, logicals and special matrices multiply as in Octave
%! operands = {2, single(3), 1i, sparse(2), magic(3), single(magic (3)), sparse(magic (3)), ...
%!             diag([1 2 3]), single(2 * eye (3)), eye(3)(:,[2 3 1]), magic(3) > 4};
%! for a = operands
%!   for b = operands
%!     try
%!       expected = a{1} * b{1};
%!     catch
%!       continue; # Octave has no single sparse matrices.
%!     end_try_catch
%!     if (any (strcmp (cellfun (@typeinfo, [a, b], "UniformOutput", false), "diagonal matrix"))
%!         && (issparse (a{1}) || issparse (b{1})))
%!       expected = sparse (expected); # Octave makes it full for a sparse scalar alone.
%!     endif
%!     assert_same (gpu_gemm (a{1}, b{1}), expected, 2);
%!   endfor
%! endfor
%! assert (gpu_gemm (1:3, (1:3)'), 14);

%!test # a matrix times its own adjoint is exactly Hermitian
%! seed (1);
%! for type = float_types ()
%!   G = gpuArray (random_array ([301, 67], type{1}));
%!   assert (ishermitian (gather (G' * G)) && ishermitian (gather (G * G')));
%! endfor

%!test # every option, type and place of dense products
%! seed (2);
%! for trial = 1:300
%!   [m, k, n] = deal (pick (0, 1, 2, 19), pick (0, 1, 5, 40), pick (0, 1, 3, 33));
%!   [ta, tb] = deal (pick ("n", "t", "c"), pick ("n", "t", "c"));
%!   A = random_array ([m, k], pick (float_types (){:}));
%!   B = random_array ([k, n], pick (float_types (){:}));
%!   C = random_array ([m, n], "double");
%!   [alpha, beta] = deal (pick (1, -2, 0.5i, single (3)), pick (1, 2 - 1i) * (m + n > 0));
%!   args = {somewhere(apply (ta, A)), somewhere(apply (tb, B)), "transa", ta, "transb", tb, ...
%!           "alpha", alpha, "beta", beta, "c", somewhere(C)};
%!   result = gpu_gemm (args{:});
%!   assert (isgpuarray (result), any (cellfun (@isgpuarray, args)));
%!   assert_same (result, alpha * (A * B) + beta * C, 16, k + 4);
%! endfor

%!test # products of any views
%! seed (3);
%! for trial = 1:100
%!   A = random_array ([12, 12], pick (float_types (){:}));
%!   G = gpuArray (A);
%!   [i, j, k] = deal (pick (2:6, 7, 12:-3:1), pick (1:12, 3:2:9, 5), pick (4:11, 2, [3 1 3]));
%!   assert_same (G(i,j) * G(k,j)', A(i,j) * A(k,j)', 16, 12);
%!   assert_same (G(j,i).' * G'(j,k), A(j,i).' * A'(j,k), 16, 12);
%!   assert_same (G, A);
%! endfor

%!test # every option, type and place of sparse products
%! seed (4);
%! for trial = 1:300
%!   [m, k, n] = deal (pick (0, 2, 19, 150), pick (0, 2, 40, 300), pick (0, 1, 1, 3, 9, 70));
%!   op = pick ("n", "t", "c");
%!   A = random_sparse (m, k, pick ("double", "complex double", "logical"));
%!   X = random_array ([k, n], pick (float_types (){:}));
%!   Y = random_array ([m, n], pick ("double", "complex double"));
%!   [alpha, beta] = deal (pick (1, -2, 0.5i), pick (1, 2 - 1i) * (m + n > 0));
%!   product = cast (full (A * double (X)), class (X));
%!   assert_same (gpu_spmv (somewhere (apply (op, A)), somewhere (X), "trans", op,
%!                          "alpha", alpha, "beta", beta, "y", somewhere (Y)),
%!                alpha * product + beta * Y, 16, k + 4);
%!   assert_same (gpuArray (X)' * somewhere (A)', product', 16, k + 4);
%! endfor

%!testif ; test_data () # the public matrices
%! seed (5);
%! for matrix = public_matrices ()
%!   A = matrix.A;
%!   G = gpuArray (A);
%!   [x, y] = deal (randn (columns (A), 1), randn (rows (A), 5));
%!   assert (abs (gather (G * x) - A * x) <= 64 * eps * abs (A) * abs (x));
%!   assert (abs (gather (G' * y) - A' * y) <= 64 * eps * abs (A') * abs (y));
%!   assert (abs (gpu_spmv (A, x) - A * x) <= 64 * eps * abs (A) * abs (x));
%! endfor
