%!function s = random_subscript (n)
%!  s = pick (":", zeros (1, 0), [], n:-2:1, 1:n, 2:n, rand (1, n) < 0.5, rand (n, 1) < 0.5);
%!  if (n > 0 && rand () < 0.4)
%!    s = pick (n, int8 (1), randi (n, 1, 4), randi (n, 3, 1), randi (n, 2, 2), true, false);
%!  endif
%!endfunction

%!test # every type and shape comes back, and answers questions as on the host
%! seed (1);
%! questions = {@size, @numel, @ndims, @rows, @columns, @length, @isempty, @isscalar, @isvector, ...
%!              @isrow, @iscolumn, @ismatrix, @issquare, @isreal, @iscomplex, @isnumeric, @isfloat, ...
%!              @isinteger, @islogical, @issparse, @underlyingType, @(x) size (x, 3), ...
%!              @(x) nthargout (1:2, @size, x), @(x) size_equal (x, 1)};
%! arrays = {speye(3), sparse(2, 0), sparse([1i 0 2]), speye(2) > 0, 1:5, eye(2), eye(2)(:,[2 1])};
%! for type = all_types ()
%!   for dims = {[1 1], [1 4], [3 3], [2 3 4], [0 3]}
%!     arrays{end+1} = random_array (dims{1}, type{1});
%!   endfor
%! endfor
%! for a = arrays
%!   G = gpuArray (a{1});
%!   assert_same (G, a{1});
%!   assert (cellfun (@(f) isequal (f (G), f (a{1})), questions));
%! endfor

%!test # indexing, also of views
%! seed (2);
%! for trial = 1:600
%!   a = random_array ([pick(0, 1, 4, 7), pick(1, 1, 5), pick(1, 1, 3)], pick (all_types (){:}));
%!   G = gpuArray (a);
%!   if (ismatrix (a) && rand () < 0.5)
%!     [a, G] = deal (a', G');
%!   endif
%!   extents = cell (1, randi (4));
%!   [extents{:}] = size (a);
%!   if (isscalar (extents))
%!     extents = {numel(a)};
%!   endif
%!   subscripts = cellfun (@random_subscript, extents, "UniformOutput", false);
%!   assert_same (G(subscripts{:}), a(subscripts{:}));
%! endfor

%!test # end
%! a = reshape (1:24, 2, 3, 4);
%! G = gpuArray (a);
%! assert (nthargout (1:4, @gather, G(end), G(1,end), G(end,end-1,end), G(1,1,1,end)),
%!         {a(end), a(1,end), a(end,end-1,end), a(1,1,1,end)});

%!error <index \(4,_\): out of bound 3 \(dimensions are 3x3\)> gpuArray (magic (3))(2:4,1)
%!error <index \(0\): subscripts must be positive> gpuArray (1:3)([1 0])
%!error <index \(1.5\)> gpuArray (1:3)(1:0.5:2)
%!error <cannot be indexed with \{> gpuArray (1:3){1}
%!error <not defined for N-D> gpuArray (ones (2, 2, 2))'

%!test # display
%! G = gpuArray (single ([1 2]));
%! assert (evalc ("G"), "G =\n\n  1x2 single gpuArray\n\n   1   2\n\n");
%! assert (disp (G), disp ([1 2]));
