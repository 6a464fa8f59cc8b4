## Sums and products, whose order of evaluation may change only their rounding.

## Inf, NaN, real zeros and their signs must be Octave's, and the rest within ALLOWED.
%!function assert_like (actual, expected, allowed, what)
%!  assert (underlyingType (actual), class (expected));
%!  assert (size (actual), size (expected));
%!  [actual, expected] = deal (full (gather (actual)), full (expected));
%!  for part = {@real, @imag}
%!    [a, e] = deal (part{1} (actual), part{1} (expected));
%!    right = a == e | (isnan (a) & isnan (e)) | (isfinite (e) & abs (a - e) <= allowed);
%!    k = find (! right, 1);
%!    assert (isempty (k), "%s: element %d is %.17g, expected %.17g", what, k, a(k), e(k));
%!  endfor
%!endfunction

%!function check_sums (x, dim)
%!  sizes = max (abs (real (x)), abs (imag (x)));
%!  sizes(! isfinite (sizes)) = 0;
%!  allowed = sqrt (size (x, dim)) * cumsum (4 * eps (class (x)) * sizes, dim);
%!  assert_like (cumsum (gpuArray (x), dim), cumsum (x, dim), allowed, "cumsum");
%!  allowed = max (allowed, [], dim);
%!  assert_like (sum (gpuArray (x), dim), sum (x, dim), allowed, "sum");
%!  assert_like (sum (-gpuArray (-x), dim), sum (x, dim), allowed, "fused sum");
%!  if (isa (x, "double") && ismatrix (x))
%!    assert_like (sum (gpuArray (sparse (x)), dim), sum (sparse (x), dim), allowed, "sparse sum");
%!  endif
%!endfunction

%!function check_products (x, dim)
%!  for f = {@cumprod, @prod}
%!    [actual, expected] = deal (f{1} (gpuArray (x), dim), f{1} (x, dim));
%!    sizes = max (abs (real (expected)), abs (imag (expected)));
%!    allowed = 4 * size (x, dim) * eps (class (x)) * max (sizes, realmin (class (x))) .* (sizes > 0);
%!    assert_like (actual, expected, allowed, func2str (f{1}));
%!    if (isreal (x))
%!      assert (signbit (gather (actual)(expected == 0)), signbit (expected(expected == 0)));
%!    endif
%!  endfor
%!endfunction

## COUNT elements of X, anywhere, become some of VALUES.
%!function x = sprinkled (x, values, count)
%!  x(randi (numel (x), count, 1)) = values(randi (numel (values), count, 1));
%!endfunction

%!function [dims, dim] = any_lines ()
%!  both = pick ({[40, 3], 1}, {[300, 1], 1}, {[1, 2100], 2}, {[5, 1500], 2}, {[2, 200, 3], 2}, {[1100, 4], 1},
%!               {[40000, 1], 1});
%!  [dims, dim] = both{:};
%!endfunction

%!assert (gather (cumprod (gpuArray (0:1999))), zeros (1, 2000))
%!assert (gather (prod (gpuArray (0:1999))), 0)
%!assert (gather (prod (gpuArray (1999:-1:0))), NaN)
%!assert (gather (sum (gpuArray (single ([3e38, 3e38, -3e38])))), single (Inf))

%!test # running results move in the direction of each element, and stay put across a neutral one
%! assert (all (diff (gather (cumsum (gpuArray (mod ((1:1000)' * 0.618, 1) .^ 20)))) >= 0));
%! seed (1);
%! for type = {"double", "single"}
%!   for shape = {[40000, 1], 1; [3, 3000], 2; [700, 5], 1}'
%!     [dims, dim] = shape{:};
%!     later = @(x) circshift (x, -1, dim);
%!     inside = cumsum (ones (dims), dim) < dims(dim);
%!     for signs = {1, -1, sign(randn (dims))}
%!       x = cast (signs{1} .* rand (dims) .^ 40 .* (rand (dims) < 0.7), type{1});
%!       y = gather (cumsum (gpuArray (x), dim));
%!       assert (! any ((later (y) != y & sign (later (y) - y) != sign (later (x)))(inside)));
%!       x = 1 + x / 2;
%!       y = gather (cumprod (gpuArray (x), dim));
%!       assert (! any ((later (y) != y & sign (later (y) - y) != sign (later (x) - 1))(inside)));
%!     endfor
%!   endfor
%! endfor

%!test # lines that are short or many have the very bits of Octave's
%! seed (7);
%! for dims = {[1, 9], [3, 5000], [33, 70], [700, 3], [2048, 2], [67, 4100], [2500, 2050]}
%!   x = sprinkled (random_array (dims{1}, pick (float_types (){:})), [NaN, Inf, 0], 3);
%!   for f = {@cumsum, @(x) cumprod (1 + x / 64), @(x) cummax (real (x)), @(x) cummin (real (x))}
%!     agree (f{1}, {x});
%!   endfor
%! endfor

%!test # the extremes of a few long lines, which go in pieces, and still change in the last of them
%! seed (9);
%! for dims = {[2049, 1], [4096, 2], [4161, 255], [270001, 3]}
%!   x = -abs (cast (randn (dims{1}) + (dims{1}(1):-1:1)' / 8, pick ("single", "double")));
%!   x(1:randi (200)) = NaN;
%!   x(end-99:end,end) = 0 * randn (100, 1);
%!   agree (@(x) 1 ./ cummax (x), {x});
%!   agree (@(x) 1 ./ cummin (-x), {x});
%!   agree (@cummin, {complex(x, x)});
%! endfor

%!test # the sums of a few long lines, which take one pass unless they may overflow
%! seed (8);
%! for shape = {[600001, 1], 1; [3, 180001], 2; [5000, 107], 1; [2, 9001, 31], 2}'
%!   [dims, dim] = shape{:};
%!   x = random_array (dims, pick (float_types (){:}));
%!   large = sprinkled (x, realmax (class (x)) * [0.6, -0.6], 40);
%!   for y = {sprinkled(x, [Inf, -Inf, NaN], 2), large}
%!     sizes = 4 * eps (class (x)) * abs (merge (isfinite (y{1}), y{1}, zeros (class (x))));
%!     assert_like (cumsum (gpuArray (y{1}), dim), cumsum (y{1}, dim), sqrt (dims(dim)) * cumsum (sizes, dim), "cumsum");
%!   endfor
%!   x = abs (x) .^ 40 .* (rand (dims) < 0.7);
%!   steps = diff (gather (cumsum (gpuArray (x), dim)), 1, dim);
%!   assert (all (steps(:) >= 0) && ! any (steps(diff (cumsum (x != 0, dim), 1, dim) == 0)));
%! endfor
%! assert (all (signbit (gather (cumsum (-gpuArray.zeros (600001, 1))))));
%! assert (all (isna (gather (cumsum (gpuArray ([NA; ones(600000, 1)]))))));

%!test # the signs of zeros
%! for n = [1, 5, 100, 3000]
%!   for x = {-zeros(n, 1), [-zeros(n, 1); 0; -zeros(n, 1)], -zeros(n, 1, "single"), [-zeros(n, 1); 1; -1; -0]}
%!     for f = {@sum, @cumsum, @prod, @cumprod}
%!       agree (f{1}, x);
%!     endfor
%!   endfor
%! endfor

%!test # sums near realmax, and with Inf and NaN
%! seed (2);
%! for trial = 1:150
%!   [dims, dim] = any_lines ();
%!   type = pick (float_types (){:});
%!   x = random_array (dims, type);
%!   top = realmax (class (x));
%!   if (rand () < 0.3)
%!     x = pick (x, abs (x)) * (top / pick (8, 100, 1000));
%!   else
%!     x = sprinkled (x, top * pick ([0.6, -0.6], [0.3, -0.7, 0.45], -0.6) * pick (1, 1, 1i), pick (2, 6, 40));
%!   endif
%!   check_sums (sprinkled (x, pick (Inf, -Inf, [Inf, -Inf, NaN]), pick (0, 0, 1, 5)), dim);
%! endfor

%!test # long lines of them, which a GPU follows part by part
%! seed (10);
%! for trial = 1:40
%!   both = pick ({[300001, 1], 1}, {[3, 50001], 2}, {[20001, 5], 1}, {[33, 17000, 2], 2});
%!   [dims, dim] = both{:};
%!   x = random_array (dims, pick (float_types (){:}));
%!   top = realmax (class (x));
%!   if (rand () < 0.6)
%!     x *= top / pick (8, sqrt (dims(dim)), 20 * sqrt (dims(dim)), 10 * dims(dim));
%!   else
%!     x = sprinkled (x, top * pick ([0.6, -0.6], [0.3, -0.7, 0.45]) * pick (1, 1, 1i), pick (2, 6, 40));
%!   endif
%!   x = sprinkled (x, pick (Inf, -Inf, [Inf, -Inf, NaN]), pick (0, 0, 1, 5));
%!   sizes = 4 * eps (class (x)) * max (abs (real (x)), abs (imag (x)));
%!   allowed = sqrt (dims(dim)) * sum (merge (isfinite (x), sizes, zeros (class (x))), dim);
%!   g = gpuArray (x);
%!   sums = {sum(g, dim), max(real (g), [], dim), sum(-g, dim)};
%!   assert_like (sums{1}, sum (x, dim), allowed, "sum");
%!   assert_like (sums{3}, sum (-x, dim), allowed, "last sum of a pass");
%! endfor

%!test # terms that cancel in Octave's order and overflow in others
%! for type = {"double", "single"}
%!   for n = [4, 70, 5000, 70000]
%!     x = realmax (type{1}) * (-1) .^ (1:n)';
%!     for f = {@sum, @cumsum, @(x) sum ([x, -x]', 2), @(x) sum (sort (x)), @(x) sum (x([2, 1, 3, 2:end]))}
%!       agree (f{1}, {x});
%!     endfor
%!   endfor
%! endfor
%! x = repmat (realmax * [1, -1, -1, 1, 1, 1, -1], 70000, 1);
%! agree (@(x) [sum(x, 2), sum(x(:,1:5), 2), cumsum(x, 2)], {x});

%!test # products with zeros, Inf and NaN, and that leave the range on the way
%! seed (3);
%! for trial = 1:150
%!   [dims, dim] = any_lines ();
%!   type = pick (float_types (){:});
%!   x = random_array (dims, type);
%!   x = sign (x) .* pick (1, 2, 0.25, 2 .^ randi ([-1, 1], dims), 1 + 0.01 * randn (dims));
%!   top = realmax (class (x));
%!   x = sprinkled (x, top .^ pick ([0.7, -0.7], [0.9, -0.9, 0.3], -0.7), pick (0, 2, 6, 40));
%!   x = sprinkled (x, pick (0, Inf, [0, -Inf, NaN]), pick (0, 0, 1, 5));
%!   if (iscomplex (x)) # A subnormal product that grows again has rounding in its leading digits.
%!     x(cumsum (cumsum (abs (cumprod (x, dim)) < realmin (class (x)), dim) > 0, dim) > 1 & isfinite (x)) /= top;
%!   endif
%!   check_products (x, dim);
%! endfor

%!test # pieces that overflow or underflow by themselves, in a product that does not
%! for type = {"double", "single"}
%!   big = 2 ^ fix (0.9 * log2 (realmax (type{1})));
%!   for gap = [0, 15, 31, 600]
%!     x = repmat ([1 / big, ones(1, gap), big, big, 1 / big], 1, 40);
%!     for f = {@prod, @cumprod}
%!       agree (f{1}, {x});
%!       agree (f{1}, {1 ./ x});
%!       agree (f{1}, {1i * x});
%!     endfor
%!   endfor
%! endfor

%!test # a subnormal product stops shrinking where Octave's does
%! for type = {"double", "single"}
%!   check_products (repmat (cast (-0.9, type{1}), 1, 30000), 2);
%!   agree (@prod, {repmat(cast (0.9, type{1}), 1, 30000)});
%! endfor

%!test # long runs of accumarray and sparse
%! n = 40000;
%! for x = {(0:n-1)', (n-1:-1:0)', realmax * (-1) .^ fix((1:n)' / 2), [realmax; realmax; -realmax * ones(n - 2, 1)], ...
%!          2 .^ (600 * (-1) .^ fix ((1:n)' / 2))}
%!   for f = {@sum, @prod, @max}
%!     agree (@(x) accumarray (ones (n, 1), x, [], f{1}), x);
%!   endfor
%!   agree (@(x) sparse (ones (n, 1), 1, x), x);
%! endfor
