## Ordinary operations: their results where they take a short cut, and the passes that they make.

## The bytes that F moves by the profile, with its result computed.
%!function bytes = bytes_of (f)
%!  wait (gpuDevice ());
%!  bytes = sum (structfun (@(e) e.bytes, profile_of (@() finish (f ()))));
%!endfunction

%!function finish (y)
%!  wait (gpuDevice ());
%!endfunction

%!function P = shares_of_exponentials (A)
%!  E = exp (A - max (A));
%!  P = E ./ sum (E);
%!endfunction

%!function x = assigned (x, v, varargin)
%!  x(varargin{:}) = v;
%!endfunction

%!test # the variance of a large array takes one pass, and bears offsets, trends, outliers and extremes
%! seed (1);
%! n = 4096;
%! noise = randn (n, 1);
%! few = [noise, 1e6 + noise, (1:n)', [1e9; noise(2:end)], [ones(n / 8, 1); 1e-6 * noise(n/8+1:end)], 3 * ones(n, 1), ...
%!        1e-140 * noise, 2e152 * ((1:n)' <= n / 8), 1e200 * noise, 1e307 * (-1) .^ (1:n)', repmat(noise, 1, 6)];
%! few([1, n],11:16) = [NaN, 0, Inf, 0, -Inf, 0; 0, NaN, 0, Inf, Inf, -Inf];
%! X = repmat (gpuArray (few), 1, 2^25 / numel (few));
%! wait (gpuDevice ());
%! [Y, entries] = deal (var (X), profile_of (@() finish (std (X, 1))));
%! assert (gather (Y(end-15:end)), var (few), -n * eps);
%! assert (entries.reduce.bytes < 1.2 * sizeof (X));
%! assert (! isfield (entries, "readback"));
%! few = single ([few(:,[1, 3:6]), 1e3 + noise, 1e-15 * noise, 1e30 * noise]);
%! Y = var (repmat (gpuArray (few), 1, 2^24 / numel (few)));
%! assert (gather (Y(end-7:end)), single (var (double (few))), -32 * eps ("single"));
%! X = repmat (gpuArray (int16 (100 * few(:,1:2:3).' / n + noise')), 2^24 / n, 1);
%! two = double (gather (X(1:2,:)));
%! assert (gather (std (X, 1, 2)(1:2)), std (two, 1, 2), -n * eps);

%!test # of equal elements, unique keeps the one that Octave keeps
%! seed (2);
%! for x = {[0, -0], [-0; 0], random_array([40, 3], "double", true), [7, 7, 7]}
%!   for count = 1:3
%!     agree (@unique, x, 0, count);
%!     agree (@(x) unique (x, "last"), x, 0, count);
%!     agree (@(x) unique (x, "rows"), x, 0, count);
%!   endfor
%! endfor
%! x = gpuArray (randi (50, 1000, 1));
%! assert (count_waits (@() nthargout (1:2, @unique, x)), 1);
%! assert (! isfield (profile_of (@() unique (x)), "reduce"));

%!test # find, with any share of zeros and any length of the last mask
%! seed (3);
%! for type = all_types ()
%!   x = random_array ([randi(70), 9], type{1}, true);
%!   x(rand (size (x)) < pick (0, 0.5, 0.99, 1)) = false;
%!   agree (@(x) find (x(2:end)), {x});
%!   agree (@find, {x}, 0, 3);
%! endfor

%!test # of repeated subscripts the last wins, whether they are few or many
%! seed (4);
%! for count = [5, 40, 500]
%!   k = randi (100, count, 1);
%!   type = pick (all_types (){:});
%!   values = @(varargin) random_array ([varargin{:}], type);
%!   agree (@assigned, {values(90, 1), values(count, 1), k});
%!   agree (@(x, v, k) assigned (x, v, k, ":"), {values(100, 3), values(count, 3), k});
%!   agree (@(x, v, k) assigned (x, v, ":", k), {values(3, 100), values(3, count), k});
%!   agree (@assigned, {values(2, 100, 4), values(count, 3), 2, k, [4, 1, 4]});
%! endfor

%!test # also where their positions do not fit into the cache together
%! seed (9);
%! n = merge (canUseGPU (), 9e6, 1.5e6) + 1;
%! agree (@assigned, {zeros(n, 1, "single"), single(1:n/2+1)', [randi(n, (n - 1) / 2, 1); n]});

%!test # softmax reads its array three times and writes once, on a card that can spare the arithmetic
%! X = gpuArray.rand (1024, "single");
%! wait (gpuDevice ());
%! for round = 1:3
%!   entries = profile_of (@() finish (shares_of_exponentials (X)));
%! endfor
%! assert (entries.reduce.bytes / sizeof (X), merge (canUseGPU (), 2, 3), 0.1);
%! assert_same (shares_of_exponentials (X), shares_of_exponentials (gather (X)), 64);

%!test # histc reads its values once, along any dimension
%! seed (5);
%! edges = [-Inf, -1, 0, 0, 0.5, 2, 2];
%! for type = {"double", "single", "int8"}
%!   for dim = 1:3
%!     agree (@(x) histc (x, edges, dim), {random_array([7, 600, 5], type{1}, rand () < 0.5)}, 0, 2);
%!   endfor
%! endfor
%! x = gpuArray (rand (1e4, 4));
%! assert (bytes_of (@() histc (x, edges)) < 1.01 * sizeof (x));
%! assert (bytes_of (@() histcounts (x, edges)) < 1.01 * sizeof (x));

%!test # long lines are counted by teams, between even edges and any others
%! seed (10);
%! for edges = {linspace(-2, 2, 1001), [0, 1], [-Inf, -1, 0, 0, 0.5, 2, 2], [-1, 0, Inf], [1, 1], sort(randn (1, 2048)), [0, 1e-320]}
%!   type = pick ("double", "single");
%!   x = random_array (pick ([300001, 1], [10007, 30]), type);
%!   x(randi (numel (x), 9999, 1)) = [edges{1}, NaN, Inf, -Inf](randi (numel (edges{1}) + 3, 9999, 1));
%!   agree (@(x) histc (x, cast (edges{1}, type)), {x});
%! endfor

%!test # pending work is written as a transform along rows or pages reads it
%! seed (6);
%! for type = float_types ()
%!   for dims = {[40, 33], [17, 18, 19], [20, 1, 16], [3, 40]}
%!     [A, dim] = deal (random_array (dims{1}, type{1}), randi ([2, numel(dims{1})]));
%!     agree (@(A, w) fft (A .* w, [], dim), {A, rand(1, columns (A))}, 16);
%!     agree (@(A) ifft (fft (A, 50, 2) * 2, [], 2), {A}, 16);
%!   endfor
%! endfor
%! A = gpuArray (rand (200, 256));
%! assert (! isfield (profile_of (@() finish (fft (A .* A, [], 2))), "copy"));

%!test # the lists of find have Octave's shapes, also when they are empty
%! for dims = {[0, 0], [1, 1], [0, 1], [1, 0], [3, 0], [1, 4], [4, 1], [2, 3], [1, 3, 2], [0, 0, 2], [0, 2, 0], [0, 2, 2]}
%!   for x = {zeros(dims{1}), ones(dims{1})}
%!     for options = {{}, {2, "last"}}
%!       for count = 1:3
%!         [expected{1:count}] = find (x{1}, options{1}{:});
%!         [actual{1:count}] = find (gpuArray (x{1}), options{1}{:});
%!         assert (cellfun (@gather, actual(1:count), "UniformOutput", false), expected(1:count));
%!       endfor
%!     endfor
%!   endfor
%! endfor
%!error <find: N must be an integer of at least 1> find (gpuArray (1:3), 0)
%!error <find: DIRECTION must be> find (gpuArray (1:3), 1, "middle")
