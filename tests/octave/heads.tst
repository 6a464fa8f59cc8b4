## The first k of each line: gpu_argsort_rows, gpu_argsort_cols, mink and maxk.

%!function check (A, dim, direction, k)
%!  [sorted, order] = sort (A, dim, direction);
%!  head = {":", ":", ":"};
%!  head{dim} = 1:min (k, size (A, dim));
%!  [idx, values] = {@gpu_argsort_cols, @gpu_argsort_rows}{dim} (somewhere (A), direction, k);
%!  assert_same (idx, order(head{:}));
%!  assert_same (values, sorted(head{:}));
%!endfunction

%!test # arrays that are large enough for selection, with ties, NaN and both zeros
%! seed (1);
%! for type = {"double", "single", "int16", "uint64", "logical"}
%!   for row = {[263, 1003], 2, 7; [1003, 263], 1, 20; [3, 45001, 2], 2, 100; [70, 4001], 1, 2}'
%!     [dims, dim, k] = row{:};
%!     check (random_array (dims, type{1}, rand () < 0.5), dim, pick ("ascend", "descend"), k);
%!   endfor
%! endfor
%! assert (isfield (profile_of (@() gpu_argsort_rows (gpuArray.rand (263, 1003), [], 7)), "select"));

%!test # the wanted elements lie together, or after the last whole group
%! for A = {1:300031, 300031:-1:1, NaN(1, 300031), [ones(1, 300030), 0]}
%!   check (A{1}, 2, "ascend", 40);
%!   check (A{1}', 1, "descend", 40);
%! endfor

%!test # lines that a team holds, also where the best elements all fall to a few of its lanes
%! seed (4);
%! for trial = 1:40
%!   [len, dim, k] = deal (pick (64, 65, 257, 1024, randi ([64, 1024])), pick (1, 2), pick (1, 32, randi (32)));
%!   A = random_array ([len, 3, 2], pick ("double", "single"), rand () < 0.5);
%!   A(:,2) = pick (mod (0:len-1, 32), NaN, len:-1:1);
%!   check (permute (A, [dim, 3 - dim, 3]), dim, pick ("ascend", "descend"), k);
%! endfor

%!test # small arrays, and any count
%! seed (2);
%! for type = [float_types(), {"int8"}]
%!   for k = [0, 1, 4, 6, Inf]
%!     check (random_array ([5, 6, 2], type{1}), pick (1, 2), pick ("ascend", "descend"), k);
%!   endfor
%! endfor
%! assert (size (gpu_argsort_rows (zeros (0, 5), [], 2)), [0, 2]);

%!test # mink and maxk are stable sorts that put NaN last, along any dimension
%! seed (3);
%! warning ("error", "gpu:host-fallback", "local");
%! for type = {"double", "single", "int32", "logical", "complex double"}
%!   for dim = 1:4
%!     A = random_array ([4, 5, 6], type{1}, ! strncmp (type{1}, "complex", 7));
%!     for [direction, name] = struct ("mink", "ascend", "maxk", "descend")
%!       [B, I] = feval (name, somewhere (A), 3, dim);
%!       turn = @(X) reshape (permute (gather (X), [dim, setdiff(1:4, dim)]), size (X, dim), []);
%!       assert (size (B, 1:4), merge (1:4 == dim, min (3, size (A, 1:4)), size (A, 1:4)));
%!       [lines, B, I] = deal (turn (A), turn (B), turn (I));
%!       for j = 1:columns (lines)
%!         [~, order] = sort (lines(:,j), direction);
%!         missing = isnan (lines(order,j));
%!         order = [order(! missing); order(missing)](1:rows (I));
%!         assert ({I(:,j), B(:,j)}, {order, lines(order,j)});
%!       endfor
%!     endfor
%!   endfor
%! endfor

%!test # maxk puts NaN last in long lines too, and keeps the signs of zeros
%! seed (5);
%! for type = {"double", "single"}
%!   for row = {[1003, 263], 1, 20; [263, 1003], 2, 7; [300, 900], 1, 32; [300001, 1], 1, 100; [9000, 9], 1, 8000}'
%!     [dims, dim, k] = row{:};
%!     A = random_array (dims, type{1}, true);
%!     A(rand (dims) < pick (0.1, 0.99)) = NaN;
%!     [~, order] = sort (-A, dim);
%!     [B, I] = maxk (gpuArray (A), k, dim);
%!     head = circshift ({1:k, ":"}, dim - 1);
%!     assert_same (I, order(head{:}));
%!     assert_same (1 ./ B, -1 ./ sort (-A, dim)(head{:}));
%!   endfor
%! endfor

%!test # the order by two keys, on the device
%! warning ("error", "gpu:host-fallback", "local");
%! assert_same (maxk (gpuArray ([1 -3; NaN 3; -1 2]), 2, "ComparisonMethod", "abs"), [-1 -3; 1 3]);
%! assert_same (mink (gpuArray (int8 ([4 -2 2])), 2, 2, "ComparisonMethod", "abs"), int8 ([2 -2]));
%! assert_same (mink (gpuArray ([2+1i; 2-1i; 1+9i]), 2, "ComparisonMethod", "real"), [1+9i; 2-1i]);
%! assert (size (mink (gpuArray ([1i 2]), 0)), [1, 0]);
%! assert (size (maxk (zeros (0, 3), 2)), [0, 3]);
