%!test # solves, inverses and determinants
%! seed (1);
%! for type = float_types ()
%!   for n = [2, 7, 40]
%!     A = random_array ([n, n], type{1}) + 2 * sqrt (n) * eye (n)(:,randperm (n));
%!     B = random_array ([n, 3], pick (float_types (){:}));
%!     for M = {A, triu(A) + n * eye(n), tril(A) + n * eye(n), A(:,1:end-1), [A, B]}
%!       agree (@mldivide, {M{1}, B}, 256);
%!     endfor
%!     agree (@(A, B) B' / A, {A, B}, 256);
%!     for f = {@inv, @(A) det (A / sqrt (n) / 2), @(A) A ^ 5, @(A) A ^ -2}
%!       agree (f{1}, {A}, 512);
%!     endfor
%!   endfor
%! endfor
%! agree (@det, {full(diag ([1e200, 1e200, 1e-300]))}, 4);
%! agree (@det, {[1 2; 2 4]}, 1);

%!test # a singular system gets Octave's answer and warning
%! warning ("off", "gpu:host-fallback", "local");
%! warning ("error", "Octave:singular-matrix", "local");
%! assert (error_of (@() gpuArray (ones (3)) \ [1; 1; 1]).identifier, "Octave:singular-matrix");
%! assert (error_of (@() inv (gpuArray (ones (3)))).identifier, "Octave:singular-matrix");
%! warning ("off", "Octave:singular-matrix", "local");
%! assert (gather (gpuArray (ones (3)) \ [3; 3; 3]), [1; 1; 1], 8 * eps);

%!test # factorisations, by what defines them where signs are free
%! seed (2);
%! warning ("error", "gpu:host-fallback", "local");
%! for type = float_types ()
%!   for dims = {[5, 5], [30, 7], [4, 9]}
%!     A = random_array (dims{1}, type{1});
%!     G = gpuArray (A);
%!     H = A * A' + eye (rows (A));
%!     agree (@lu, {A}, 256, 2);
%!     agree (@(A) lu (A, "vector"), {A}, 256, 3);
%!     agree (@chol, {H}, 256);
%!     agree (@(H) chol (H, "lower"), {H}, 256);
%!     agree (@svd, {A}, 64);
%!     agree (@eig, {H}, 64);
%!     [L, U, P] = lu (G);
%!     assert_same (P' * L * U, A, 64);
%!     for form = {{}, {0}}
%!       [Q, R] = qr (G, form{1}{:});
%!       [U, S, V] = svd (G, form{1}{:});
%!       assert (cellfun (@size, {Q, R, U, S, V}, "UniformOutput", false),
%!               cellfun (@size, [nthargout(1:2, @qr, A, form{1}{:}), nthargout(1:3, @svd, A, form{1}{:})],
%!                        "UniformOutput", false));
%!       assert_same (Q * triu (R), A, 64);
%!       assert_same (U * S * V', A, 128);
%!       assert_same (Q' * Q, full (eye (columns (Q), class (A))), 64);
%!       assert_same (U' * U, full (eye (columns (U), class (A))), 64);
%!     endfor
%!     [V, D] = eig (gpuArray (H));
%!     assert_same (V * D * V', H, 128);
%!   endfor
%! endfor
%! agree (@chol, {[4 2 0; 2 2 0; 0 0 -1]}, 2, 2);
%!error <positive definite> chol (gpuArray ([1 2; 2 1]))

%!test # Fourier transforms
%! seed (3);
%! for type = float_types ()
%!   for dims = {[16, 1], [1, 15], [6, 7], [5, 4, 3], [2, 3, 2, 4]}
%!     x = random_array (dims{1}, type{1});
%!     for f = {@fft, @ifft, @fft2, @ifft2, @fftn, @ifftn, @(x) fft (x, [], 2), @(x) fft (x, 9), ...
%!              @(x) ifft (x, 3, 2), @(x) fft2 (x, 8, 3), @(x) fft (x(2:end))}
%!       agree (f{1}, {x}, 32);
%!     endfor
%!   endfor
%! endfor
%! assert (isreal (ifft (fft (gpuArray (1:4)), "symmetric")));

%!test # large convolutions, which go by tiles or strips of the result; Inf meets no zero beyond the edge
%! seed (9);
%! for dims = {[300, 251], [3, 5]; [70001, 1], [19, 1]; [1, 70001], [1, 8]; [2, 17], [280, 261]; [41, 43, 45], [2, 9, 3]
%!             [30000, 3], [4, 2]; [300, 290], [33, 17]; [290, 300], [16, 8]; [300, 270, 2], [1, 1, 3]}'
%!   for type = {pick("double", "single"), pick(float_types (){:})}
%!     [a, b] = deal (round (8 * random_array (dims{1}, type{1})), round (8 * random_array (dims{2}, type{1})));
%!     for shape = {"full", "same", "valid"}
%!       agree (@(a, b) convn (a, b, shape{1}), {a, b});
%!     endfor
%!   endfor
%! endfor
%! agree (@conv2, {ones(300, 251), [1, Inf, 2]});
%! agree (@conv2, {[ones(299, 251); NaN(1, 251)], [1; -Inf; 2]});

%!test # convolution
%! seed (4);
%! for trial = 1:30
%!   shape = pick ("full", "same", "valid");
%!   a = random_array ([9, 8, 4], pick (float_types (){:}));
%!   b = random_array ([randi(4), randi(5), randi(2)], pick (float_types (){:}));
%!   agree (@(a, b) convn (a, b, shape), {a, b}, 32);
%!   agree (@(a, b) conv2 (a, b, shape), {a(:,:,1), b(:,:,1)}, 32);
%!   agree (@(a, b) conv2 (b(:,1), b(1,:,1), a, shape), {a(:,:,1), b}, 32);
%!   agree (@(a, b) conv (a, b, shape), {pick(a(:,1), a(1,:)), pick(b(:), b(:).')}, 32);
%! endfor

%!test # pages
%! seed (5);
%! for trial = 1:60
%!   [m, k, n] = deal (pick (1, 3, 4, 9, 33), pick (0, 2, 4, 6), pick (1, 3, 5));
%!   pages = @() pick ([1, 1], [3, 1], [1, 2], [3, 2]);
%!   type = @() pick (float_types (){:});
%!   [A, B] = deal (random_array ([m, k, pages()], type ()), random_array ([k, n, pages()], type ()));
%!   assert_same (pagemtimes (somewhere (A), B), pagefun (@(a, b) a * b, A, B), 16, k);
%!   A = random_array ([m, m, pages()], type ()) + 3 * m * fliplr (full (eye (m)));
%!   B = random_array ([m, n, pages()], type ());
%!   assert_same (pagemldivide (somewhere (A), B), pagefun (@(a, b) a \ b, A, B), 32);
%!   assert_same (pagectranspose (gpuArray (B)), conj (permute (B, [2 1 3 4])));
%! endfor

## A small real array has the second half of its spectrum left pending, and a large one does not.
%!test
%! rand ("seed", 3);
%! for dims = {[2, 5], [3, 1], [1, 6], [1, 5, 4], [4, 3, 5, 2], [1, 1, 7], [128, 128], [129, 128], [26, 25, 27]}
%!   x = rand (dims{1});
%!   for f = {@fft, @fft2, @fftn, @(x) abs (fftshift (fft2 (x)))}
%!     expected = f{1} (x);
%!     assert (gather (f{1} (gpuArray (x))), expected, 64 * eps * norm (expected(:)));
%!   endfor
%! endfor
