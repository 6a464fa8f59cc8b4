## Work that would outlast a display's watchdog is cut into several launches.  Here they are made tiny.

%!function varargout = in_pieces (cost, f, varargin)
%!  usual = __gpu__ ("test:longest launch", cost);
%!  cleanup = onCleanup (@() __gpu__ ("test:longest launch", usual));
%!  [varargout{1:nargout}] = f (varargin{:});
%!  [varargout{:}] = gather (varargout{:});
%!endfunction

%!test # a large convolution takes each term once
%! seed (5);
%! [a, b] = deal (randi (9, 300, 251), randi (9, 3, 11));
%! for terms = [2, 7, 30]
%!   assert (in_pieces (terms * 80000, @conv2, gpuArray (a), b), conv2 (a, b));
%! endfor

%!test # a small convolution keeps its bits
%! seed (1);
%! for trial = 1:60
%!   type = pick (float_types (){:});
%!   [a, b] = deal (gpuArray (random_array (randi (9, 1, 3), type)), gpuArray (random_array (randi (6, 1, 3), type)));
%!   part = pick ("full", "same", "valid");
%!   assert (in_pieces (2^16 * randi (40), @convn, a, b, part), gather (convn (a, b, part)));
%! endfor

%!test # one with few results takes each of their many terms once
%! seed (9);
%! for trial = 1:30
%!   dims = pick ([5000, 1, 1], [1, 3001, 1], [131, 37, 1], [7, 300, 1], [11, 13, 17]);
%!   b = cast (randi (9, dims) * pick (1, 1i), pick ("single", "double"));
%!   a = randi (9, dims + randi ([0, 4], 1, 3) .* (dims > 1));
%!   part = pick ("full", "same", "valid", "valid");
%!   assert (in_pieces (pick (1, 2^34), @convn, gpuArray (a), b, part), convn (a, b, part));
%! endfor

%!test # incomplete factors and their solves keep their bits
%! A = gpuArray (gallery ("poisson", 30));
%! for kind = {"ichol", "ilu"}
%!   solve = @() nthargout (1, 2, @gmres, A + 0 * A, ones (900, 1), 5, 1e-12, 1, gpu_precond (A + 0 * A, kind{1}));
%!   assert (isequal (in_pieces (2^20, solve), gather (solve ())));
%! endfor

%!test # reductions, with their places
%! seed (2);
%! for trial = 1:40
%!   sizes = randi (7, 1, 3);
%!   [x, y] = deal (randi (9, sizes(1), 1, sizes(3)), randi (9, 1, sizes(2)));
%!   [dim, cost] = deal (randi (3), randi (100));
%!   for f = {@(d) sum(d, dim), @(d) sum(d(:)), @(d) any(d == 4, dim), @(d) max(d(:)), @(d) sum(int8 (d(:)))}
%!     assert (in_pieces (cost, @(x, y) f{1} (abs (x - y)), gpuArray (x), y), f{1} (abs (x - y)));
%!   endfor
%!   assert (in_pieces (cost, @(x, y) norm ((x - y)(:)), gpuArray (x), y), norm ((x - y)(:)), -1e-14);
%!   [least, place] = in_pieces (cost, @(x, y) min (abs (x - y), [], dim), gpuArray (x), y);
%!   assert ({least, place}, nthargout (1:2, @min, abs (x - y), [], dim));
%! endfor

%!test # a pending array is reduced in many passes, and never stored
%! x = gpuArray ((1:1000)');
%! __gpu__ ("test:peak memory");
%! before = __gpu__ ("test:peak memory");
%! profile = profile_of (@() assert (in_pieces (40000, @() sum (abs (x - x'), 2)), sum (abs ((1:1000)' - (1:1000)), 2)));
%! assert (__gpu__ ("test:peak memory") - before < 1e6);
%! assert (profile.reduce.calls >= 100);

%!test # nor is a costly one, the first time or later
%! x = (1:1000)' / 1000;
%! kernel_sum = @(x) sum (exp (-(x - x') .^ 2), 2);
%! __gpu__ ("test:peak memory");
%! before = __gpu__ ("test:peak memory");
%! for round = 1:2
%!   assert (in_pieces (40000, kernel_sum, gpuArray (x)), kernel_sum (x), -1e-13);
%! endfor
%! assert (__gpu__ ("test:peak memory") - before < 1e6);

%!testif ; canUseGPU () # passes keep their bits, whether they are interpreted or compiled
%! [A, B] = deal (gpuArray.rand (3001, 2003), gpuArray.rand (2003, 3001));
%! usual = getenv ("OCTAVE_GPU_COMPILE");
%! cleanup = onCleanup (@() setenv ("OCTAVE_GPU_COMPILE", usual));
%! for wish = {"never", "always"}
%!   setenv ("OCTAVE_GPU_COMPILE", wish{1});
%!   for f = {@() A .* A ./ (A + 1) ./ (A + 2), @() sin(A) + A, @() A + exp(B'), @() sum(sin (A)(:)), @() sum(sin (A)), @() max(sin (A), [], 2), ...
%!            @() sum(sin (reshape ([A(:); 0], 2, [])))}
%!     assert (isequal (in_pieces (4 * numel (A) + 4, f{1}), gather (f{1} ())), func2str (f{1}));
%!   endfor
%! endfor

%!test # pages with many columns give each the bits that it gets among few
%! seed (10);
%! warning ("off", "Octave:singular-matrix", "local");
%! for trial = 1:20
%!   [m, width] = deal (randi (9), pick (513, 768, 1001));
%!   A = random_array ([m, pick(m, m, randi (9)), pick(1, 3), pick(1, 2)], pick (float_types (){:}));
%!   A(:,1,1) *= pick (0, 1, 1);
%!   B = random_array ([m, width, pick(1, 3), pick(1, 2)], pick (float_types (){:}));
%!   few = @(first, last) pagemldivide (A, B(:,first:last,:,:));
%!   assert (pagemldivide (A, B), [few(1, 300), few(301, 500), few(501, 511), few(512, width)]);
%! endfor

%!test # kernels with costly items do them all
%! seed (3);
%! count = 2500 * gpuDevice ().MultiprocessorCount;
%! [X, x] = deal (gpuArray.rand (5, 5, count), 9 * gpuArray.rand (count, 1));
%! for f = {@() pagesvd(X), @() pagemldivide(X + 5 * full (eye (5)), X(:,1,:)), @() besselj(1, x), @() filter(1, [1, -0.5], X, [], 2)}
%!   assert (isequal (in_pieces (1, f{1}), gather (f{1} ())));
%! endfor

%!test # bins that are added in order take each term once
%! seed (4);
%! for n = [300, 70000]
%!   [bins, x] = deal (randi (3, n, 1), realmax / 9 * randn (n, 1) .* (rand (n, 1) < 90 / n) * pick (1, 1 + 1i));
%!   assert (in_pieces (4096 * 77, @accumarray, gpuArray (bins), x), accumarray (bins, x));
%! endfor

%!test # a sparse matrix takes each of many columns once
%! seed (6);
%! for trial = 1:20
%!   S = round (9 * sprand (randi (40), randi (300), rand ())) * pick (1, 1i);
%!   [X, Y] = deal (randi (9, columns (S), randi (100)), randi (9, randi (100), rows (S)));
%!   cost = nnz (S) * randi (100) + 1;
%!   assert (in_pieces (cost, @mtimes, gpuArray (S), X), S * X);
%!   assert (in_pieces (cost, @mtimes, Y, gpuArray (S)), Y * S);
%!   assert (in_pieces (cost, @gpu_spmv, S, X), S * X);
%! endfor

%!test # a sparse product takes each row once
%! seed (7);
%! S = ceil (9 * sprand (600 * gpuDevice ().MultiprocessorCount + 1, 40, 0.05));
%! T = ceil (9 * sprand (40, 40, 0.9));
%! assert (isequal (in_pieces (1, @mtimes, T, gpuArray (S')), T * S'));

%!test # and each term of long columns, wherever in them the entries lie
%! seed (8);
%! for trial = 1:20
%!   [m, k, n] = deal (randi (30000), pick (1, 3, 70), randi (6));
%!   S = ceil (9 * sprand (m, k, rand () / sqrt (k)));
%!   S(randi (m):end, randi (k)) = pick (1, 1i);
%!   S = [sparse(pick (0, 1e5), k); S];
%!   S(:, randi (k)) *= pick (0, 1);
%!   T = ceil (9 * sprand (k, n, pick (0, rand (), 1))) * pick (1, 1i);
%!   assert (isequal (gather (gpuArray (S) * T), S * T));
%! endfor
