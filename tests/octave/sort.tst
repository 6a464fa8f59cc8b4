%!function check (A, direction)
%!  sorts = {@gpu_argsort_cols, @gpu_argsort_rows};
%!  for dim = 1:2
%!    [idx, sorted] = sorts{dim} (somewhere (A), direction);
%!    [expected, order] = sort (A, dim, direction);
%!    assert_same (idx, order);
%!    assert_same (sorted, expected);
%!  endfor
%!endfunction

%!assert (gpu_argsort_rows ([3.4257 -1.2345 0.6232 -0.1354; -1.6639 0.1557 -0.1763 1.0257]),
%!        [2 4 3 1; 1 3 2 4])
%!assert (gpu_argsort_rows ([-NaN 1 NaN -Inf]), [4 2 1 3])
%!assert (gpu_argsort_rows ([-NaN 1 NaN -Inf], "descend"), [1 3 2 4])
%!assert (gpu_argsort_rows ([1 1 1 0]), [4 1 2 3])
%!assert (gpu_argsort_rows ([1 1 1 0], "descend"), 1:4)
%!assert (gpu_argsort_rows (5:-1:1), 5:-1:1)
%!assert (gpu_argsort_rows (intmax ("uint64") - uint64 ([0 2 1])), [2 3 1])

%!test # NaNs of both signs and both zeros inside long rows
%! seed (1);
%! for n = [33, 1000, 4097, 70000]
%!   check (random_array ([3, n], "double", true), "ascend");
%!   check (random_array ([n, 2], "single", true), "descend");
%! endfor

%!test # keys that differ in their last bits only
%! seed (2);
%! for n = [7, 300, 4096, 9000]
%!   check (1 + eps * randi (5000, 5, n), pick ("ascend", "descend"));
%! endfor

%!test # every class and shape
%! seed (3);
%! for type = all_types ()
%!   for trial = 1:12
%!     dims = [pick(0, 1, 2, 17, 130), pick(0, 1, 3, 8, 65), pick(1, 1, 3)];
%!     special = rand () < 0.5 && ! strncmp (type{1}, "complex", 7);
%!     check (random_array (dims, type{1}, special), pick ("ascend", "descend"));
%!   endfor
%! endfor

%!test # complex numbers of equal modulus go by their angle, and NaNs last
%! check ([1i, -1, NaN, 1, -1i, 0, complex(3, NaN), 3+4i, 5, -4-3i, 1i], "ascend");
%! check ([1i, -1, NaN, 1, -1i, 0, complex(3, NaN), 3+4i, 5, -4-3i, 1i], "descend");

%!test # values alone, with the signs of their zeros, in lines of every length
%! seed (9);
%! for dims = {[40, 300], [5, 3000], [9000, 3], [1, 70001], [2200001, 1]}
%!   for type = {"single", pick("double", "int16")}
%!     A = random_array (dims{1}, type{1}, true);
%!     [~, dim] = max (dims{1});
%!     agree (@(A) sort (A, dim), {A});
%!   endfor
%! endfor

%!test # a view is sorted as what it shows
%! A = magic (7);
%! assert_same (gpu_argsort_rows (gpuArray (A)'(2:2:end,:)), nthargout (2, @sort, A'(2:2:end,:), 2));

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 30e9 # more than 2^31 elements
%! n = 2^28 + 5;
%! A = gpuArray (uint8 ([3; 1; 4; 1; 5; 9; 2; 6]))(:,ones (1, n, "uint8"));
%! [idx, sorted] = gpu_argsort_cols (A);
%! assert (gather (idx(:,[1, n])), repmat ([2; 4; 7; 1; 3; 5; 8; 6], 1, 2));
%! assert (gather (sorted(end-1:end)), uint8 ([6 9]));

%!test # a very long line without its order, whether or not the keys tell all of its elements
%! seed (11);
%! for type = {"double", "single"}
%!   for odd = [0, -0, NaN]
%!     x = cast (round (100 * randn (2^21 + 3, 1)) + 0, type{1});
%!     x(77) = odd;
%!     agree (@(x) 1 ./ sort (x, merge (isnan (odd), "descend", "ascend")), {x});
%!   endfor
%! endfor
