%!function a = any_array (types = all_types ()([1:5, 7, 10]), special = false)
%!  type = pick (types{:});
%!  dims = [pick(0, 1, 1, 4, 37), pick(1, 3, 70), pick(1, 1, 2)];
%!  a = random_array (dims, type, special && ! strncmp (type, "complex", 7));
%!endfunction

%!function a = assigned (a, value, varargin)
%!  a(varargin{:}) = value;
%!endfunction

%!function a = deleted (a, varargin)
%!  a(varargin{:}) = [];
%!endfunction

%!test # assignment, with growth, conversion and repeated subscripts
%! seed (1);
%! warning ("off", "Octave:logical-conversion", "local");
%! types = all_types ()([1, 1, 2, 3, 5]);
%! compared = 0;
%! for trial = 1:400
%!   a = any_array (types);
%!   subscripts = arrayfun (@(n) pick (":", randi (n + 2), randi (n + 1, 1, 5), n:-1:1, rand (n, 1) < 0.5, []),
%!                          pick (numel (a), size (a), size (a, 1:3)), "UniformOutput", false);
%!   try
%!     value = random_array (pick ([1, 1], size (assigned (a, 0, subscripts{:})(subscripts{:}))), pick (types{:}));
%!     assigned (a, value, subscripts{:});
%!   catch
%!     continue;
%!   end_try_catch
%!   agree (@(a, value) assigned (a, value, subscripts{:}), {a, value});
%!   compared++;
%! endfor
%! assert (compared > 250);
%! agree (@(a) assigned (a, [1; 2; 3], ":", 2), {[]});
%! agree (@(a, k) assigned (a, 1:1000, k), {zeros(3, 1), mod(1:1000, 3) + 1});
%! agree (@(a) assigned (a, 2.6, a > 1), {int8([1 2 3])});
%! agree (@(a) assigned (a, int8 (9), 2), {[0.4 2 300]});

%!test # deletion
%! a = reshape (1:24, 2, 3, 4);
%! agree (@(a) deleted (a, ":", [1 3], ":"), {a});
%! agree (@(a, k) deleted (a, k), {(1:6)', logical([1 0 0 1 0 0])});
%! agree (@(a) deleted (a, 2:5), {magic(3)});
%! agree (@(a) deleted (a, 2, ":"), {magic(3)});
%! agree (@(a) deleted (a, []), {magic(3)});
%!error <out of bound 3> deleted (gpuArray (1:3), 4)

%!test # shapes
%! seed (2);
%! for trial = 1:40
%!   a = any_array ();
%!   m = a(:,:,1);
%!   for f = {@(a) reshape (a, [], 1), @(a) permute (a, [3 1 2]), @(a) ipermute (a, [3 1 4 2]), ...
%!            @(a) squeeze (a(:,1,:)), @(a) cat (4, a, a), @(a) [a, [], a], @(a) repmat (a, 2, 3), ...
%!            @(a) repmat (a, [1 1 2]), @(a) repelem (a, 2, 1, 3), @flip, @(a) flip (a, 3), @fliplr, @flipud, ...
%!            @(a) circshift (a, [1, -2]), @(a) circshift (a, 2, 2), @vec, @fftshift, @ifftshift, ...
%!            @(a) resize (a, 3, 3, 2)}
%!     agree (f{1}, {a});
%!   endfor
%!   for f = {@diag, @(m) diag (m, -1), @(m) diag (m, 2), @tril, @(m) triu (m, 1), @(m) kron (m, [1 2; 3 4])}
%!     agree (f{1}, {m}, eps);
%!   endfor
%!   agree (@(m, b) [m; b], {real(m), random_array([2, columns(m)], pick (all_types (){[1 2 5 8]}))});
%! endfor
%! agree (@meshgrid, {1:3, [4; 5]}, 0, 2);
%! agree (@meshgrid, {1:3, 1:2, 1:4}, 0, 3);
%! agree (@ndgrid, {1:3, [4 5], 6}, 0, 3);
%! agree (@(x) repelem (x, [1 0 2]), {[4 5 6]});
%!error <vertcat: dimensions mismatch \(1x2 vs 1x3\)> vertcat (gpuArray ([1 2]), [1 2 3])
%!error <can't reshape 1x3 array to 2x2> reshape (gpuArray (1:3), 2, 2)
%!error <PERM must be a permutation> permute (gpuArray (1:3), [1 1])

%!test # reductions and scans
%! seed (3);
%! for trial = 1:100
%!   a = any_array (all_types ()([1:5, 7, 10]), rand () < 0.4);
%!   dim = pick ({}, {1}, {2}, {ndims(a)});
%!   for f = {@sum, @cumsum, @mean, @sumsq, @(a, varargin) prod (sign (a) * 1.01, varargin{:}), ...
%!            @(a, varargin) cumprod (sign (a) * 1.01, varargin{:}), @(a, varargin) var (a, 0, varargin{:}), ...
%!            @(a, varargin) std (a, 1, varargin{:}), @(a, varargin) dot (+a, +a(end:-1:1,:,:), varargin{:})}
%!     refused = isempty (a) || (! isfloat (a) && ! verLessThan ("Octave", "9")); # By Octave's var.
%!     if (! (refused && any (regexp (func2str (f{1}), "var |std "))))
%!       agree (@(a) f{1} (a, dim{:}), {a}, 200, 1, merge (isfloat (a), 10, []));
%!     endif
%!   endfor
%!   agree (@(a) any (a, dim{:}), {a});
%!   agree (@(a) all (a, dim{:}), {assigned(a, 1, isnan (a))}); # Octave's all is of two minds about NaN.
%!   for f = {@cummin, @cummax, @sort, @(a, varargin) min (a, {[]}{nargin > 1}, varargin{:}), ...
%!            @(a, varargin) max (a, {[]}{nargin > 1}, varargin{:})}
%!     agree (@(a) f{1} (a, dim{:}), {a}, 0, 2);
%!   endfor
%!   agree (@(a) [nnz(a), isequal(a, a), isequal(a, 0 * a), isequaln(a, a)], {a});
%!   agree (@find, {a}, 0, pick (1, 2, 3));
%!   if (isreal (a) && ! islogical (a) && ! isempty (a))
%!     agree (@(a) median (a, dim{:}), {a}, 1);
%!   endif
%!   if (columns (a) > 2)
%!     agree (@(a) diff (a, 2, 2), {a});
%!   endif
%! endfor

%!test # the median of two integers rounds and saturates as the running Octave's does
%! [low, high] = ndgrid (int8 ([-128, -127, -4, -1, 0, 1, 4, 126, 127]));
%! agree (@(a) median (a, 2), {[low(:), high(:)]});

%!test # long lines, in both directions
%! seed (4);
%! for dims = {[300000, 1], [3, 70000], [70000, 3], [600, 500]}
%!   a = randi (1000, dims{1});
%!   for dim = 1:2
%!     agree (@(a) sum (a .* a, dim), {a});
%!     agree (@(a) max (a, [], dim), {a}, 0, 2);
%!     agree (@(a) cumsum (a, dim), {a});
%!     agree (@(a) cummax (a, dim), {a}, 0, 2);
%!   endfor
%! endfor

%!test # MATLAB's options
%! g = gpuArray (reshape ([1:7, NaN], 2, 2, 2));
%! assert (gather ([sum(g, "all", "omitnan"), max(g, [], "all"), mean(g, "all", "omitnan"), any(g > 6, "all")]),
%!         [28, 7, 4, 1]);
%! assert (nthargout (1:2, @gather, sum (g, [1 3]), min (g, [], [1 2])), {[14, NaN], cat(3, 1, 5)});
%! assert (gather (cumsum (gpuArray (1:3), "reverse")), [6 5 3]);
%!error <sum: DIM must be an integer of at least 1> sum (gpuArray (1:3), 0)

%!test # norms and small products
%! seed (5);
%! for type = float_types ()
%!   [v, m] = deal (random_array ([50, 1], type{1}), random_array ([6, 6], type{1}));
%!   for f = {@norm, @(x) norm (x, 1), @(x) norm (x, Inf), @(x) norm (x, "fro"), @vecnorm, @(x) vecnorm (x, 1, 2)}
%!     agree (f{1}, {v}, 16);
%!     agree (f{1}, {m}, 32);
%!   endfor
%!   agree (@(v) norm (v, 3), {v}, 16);
%!   agree (@trace, {m}, 16, 1, 6);
%!   agree (@cross, {m(1:3,:), m(4:6,:)}, 4);
%! endfor
%! for v = {[1e200, 1e200], [1e-200, 1e-200], [0, 0], [1, NaN], [1, Inf], single([3e30, 4e30]), [Inf, NaN], ...
%!          [3e-320, 4e-320], [1e308, 1e308i], [1e-300, 1, 1e300], 2 .^ (398:402), 2 .^ -(398:402), sparse([0, 3e200, 4e200])}
%!   agree (@norm, v, 2);
%!   agree (@(v) norm (v, 3), v, 256);
%! endfor

%!test # searching and grouping
%! seed (6);
%! for trial = 1:40
%!   a = cast (randi (4, pick (1, 9, 30), pick (2, 3)), pick ("double", "single", "uint8"));
%!   agree (@sortrows, {a}, 0, 2);
%!   agree (@(a) sortrows (a, [-2, 1]), {a}, 0, 2);
%!   agree (@unique, {a}, 0, 3);
%!   agree (@(a) unique (a, "last"), {a}, 0, 3);
%!   agree (@(a) unique (a, "rows"), {[a; a]}, 0, 3);
%!   agree (@(x) histc (x, [-1, 0, 0.5, 2]), {random_array(size (a), "double", true)}, 0, 2);
%!   [subs, v] = deal (double (a(:,1:pick (1, 2))), randn (rows (a), 1));
%!   agree (@accumarray, {subs, v});
%!   agree (@(s) accumarray (s, 1, [5, 5 ^ (columns (s) - 1)]), {subs});
%!   agree (@(s, v) accumarray (s, v, [], @max), {subs, abs(v)});
%!   agree (@(s, v) accumarray (s, v, [], [], -7), {subs, v});
%!   agree (@(s, v, filler) accumarray ([s; s], [v; -v], [], [], filler), {subs, fix(9 * v), pick(0, -7)});
%!   agree (@(s, v) accumarray (s, v, [], @prod, 3), {subs, fix(v)});
%!   agree (@(s, v) accumarray (s, v, [], [], 0, true), {subs, v});
%! endfor
%! agree (@unique, {[NaN, 1, NaN, 1]});
%! agree (@(s) accumarray (s, -0), {[1; 3]});

%!test # new arrays
%! for name = {"zeros", "ones", "eye", "Inf", "NaN"}
%!   for args = {{}, {3}, {2, 0}, {[2, 3]}, {-1, 2}, {2, "single"}}
%!     assert_same (subsref (gpuArray (), substruct (".", name{1}, "()", args{1})), full (feval (name{1}, args{1}{:})));
%!   endfor
%! endfor
%! assert_same (gpuArray.ones (2, 3, 2, "uint8"), ones (2, 3, 2, "uint8"));
%! assert_same ([gpuArray.true(1, 2), gpuArray.false(1)], [true, true, false]);
%! assert_same (gpuArray.colon (0, 0.1, 0.3), 0:0.1:0.3);
%! assert_same (gpuArray.colon (5, -2, -4), 5:-2:-4);
%! assert_same (gpuArray.linspace (-1, 2, 11), linspace (-1, 2, 11), 1);
%! for like = {zeros(2, "like", gpuArray (single (1))), ones(2, "like", gpuArray (single (1i))), ...
%!             cast(eye (2), "like", gpuArray (single (1)))}
%!   assert ({isgpuarray(like{1}), underlyingType(like{1}), size(like{1})}, {true, "single", [2, 2]});
%! endfor
%! assert (zeros (gpuArray (2)), zeros (2));
%!error <there is no gpuArray.magic> gpuArray.magic (3)
%!error id=gpu:out-of-memory gpuArray.zeros (1e7)

%!test # the stream starts with Philox's published block for a zero counter and key
%! gpurng (0);
%! assert (gather (gpuArray.rand (1)), (hex2dec ("6627e8d5e169c") + 0.5) / 2^52);

%!test # normal numbers are Box and Muller's, from the two halves of each block
%! n = 20000;
%! [x, word] = deal ([uint64(0:n-1)', zeros(n, 3)], uint64 (2^32));
%! for pass = 0:9
%!   products = x(:,[3, 1]) .* uint64 ([3449720151, 3528531795]);
%!   keys = repmat (mod (uint64 ([7, 0] + pass * [2654435769, 3144134277]), word), n, 1);
%!   x(:,[1, 3, 2, 4]) = [bitxor(bitxor (bitshift (products, -32), x(:,[2, 4])), keys), mod(products, word)];
%! endfor
%! u = (double (x(:,[1, 3])) * 2^20 + double (bitshift (x(:,[2, 4]), -12)) + 0.5) / 2^52;
%! radii = sqrt (-2 * log (u(:,1)));
%! gpurng (7);
%! assert (gather (gpuArray.randn (n, 1)), radii .* cos (2 * pi * u(:,2)), 8 * eps * radii);

%!test # distributions, and one stream however it is cut
%! gpurng (5);
%! [u, z, k] = gather (gpuArray.rand (1e5, 1), gpuArray.randn (1e5, 1, "single"),
%!                     gpuArray.randi ([-1, 2], 1e5, 1, "int8"));
%! assert ([mean(u), 12 * var(u), mean(z), var(z), mean(z .^ 4) / 3], single ([0.5, 1, 0, 1, 1]), 0.03);
%! assert (histc (k, -2:3)' / 25000, [0, 1, 1, 1, 1, 0], 0.03);
%! gpurng (5);
%! assert (gather ([gpuArray.rand(3, 1); rand(4, 1, "like", gpuArray (1))]), u(1:7));

%!test # unusual arguments of the methods that are written in Octave
%! warning ("off", "gpu:host-fallback", "local");
%! calls = {@(s) accumarray (s, 1), ones(2, 1, 2)
%!          @(a) conv2 (1:5, 1:2, a, "valid"), magic(3)
%!          @(a) dot (a, [3, 4]), sparse([1, 2])
%!          @(a) dot (a, a), sparse(magic (3))
%!          @(x) histc (x, [1, 2, NaN]), 1:3
%!          @(x) histc (x, 1:3), zeros(0, 3)
%!          @(x) histc (x, 1:3, 2), zeros(0, 3)
%!          @(x) histc (x, [0.1, 0.3, 0.7]), single([0.1, 0.7, 0.3])
%!          @(x) histc (x, single ([0.1, 0.3, 0.7])), [0.1, 0.7, 0.3]
%!          @(x) postpad (x, 3), zeros(1, 0)
%!          @(x) postpad (x, 3, 1, 2), zeros(0, 2)};
%! for call = calls'
%!   [f, x] = call{:};
%!   assert_same (f (gpuArray (x)), f (x));
%! endfor
%! assert ({postpad("ab", gpuArray (3), "c"), postpad({1, 2}, gpuArray (3), {3})}, {"abc", {1, 2, 3}});
