%!test # conditions
%! truth = @(x) ifelse (x && true, "yes", "no");
%! values = {1, 0, [1 2], [1 0], true(2), 1i, sparse([1 1]), speye(2)};
%! assert (cellfun (@(x) truth (gpuArray (x)), values, "UniformOutput", false),
%!         cellfun (truth, values, "UniformOutput", false));
%! if (gpuArray ([]))
%!   error ("an empty array is not true");
%! endif
%! x = gpuArray (0);
%! while (x < 5 || ! x)
%!   x += 2;
%! endwhile
%! assert (gather (x), 6);
%!test
%! switch (gpuArray (2))
%!   case 1
%!     taken = "first";
%!   case {2, 3}
%!     taken = "second";
%! endswitch
%! assert (taken, "second");
%!error <NaN to logical> if (gpuArray (NaN)) endif

%!test # a device scalar as a bound, and device subscripts of a host array
%! n = gpuArray (3);
%! total = 0;
%! for k = 1:n
%!   total += k;
%! endfor
%! host = [10 20; 30 40];
%! assert ({total, host(n), host(gpuArray (host) > 15), {1, 2, 3}{n}}, {6, 20, [30; 20; 40], 3});
%! host(n) = 0;
%! assert (host, [10 0; 30 40]);

%!test # a host array takes device values as it takes their host copies
%! warning ("off", "Octave:logical-conversion", "local");
%! compared = 0;
%! for target = {zeros(1, 3), 5, [], single([1 2]), 1:3, false(1, 2), true, int8([1 2]), [1i 2], sparse([1 2])}
%!   for value = {2.5, single(2), 1i, true, int8(7)}
%!     [history, expected] = deal (target{1});
%!     try
%!       expected(2) = value{1};
%!     catch
%!       continue;
%!     end_try_catch
%!     history(2) = gpuArray (value{1});
%!     assert ({history, class(history)}, {expected, class(expected)});
%!     compared++;
%!   endfor
%! endfor
%! assert (compared >= 40);
%! fresh(2) = gpuArray (4);
%! list = cell (1, 2);
%! list(1) = gpuArray (1);
%! assert ({gather(fresh), isgpuarray(fresh), isgpuarray(list{1})}, {[0, 4], true, true});

%!test # text
%! g = gpuArray ([1.5, 2]);
%! assert ({sprintf("%g;", g), num2str(g(1)), mat2str(g), evalc("printf ('%d', g(2))")},
%!         {"1.5;2;", "1.5", "[1.5 2]", "2"});
%! assert (g, [1.5, 2]);
%!error <value 2> error ("value %d", gpuArray (2))

%!test # classes
%! g = gpuArray (single (1));
%! assert (isa (g, {"gpuArray", "numeric", "float", "integer", "single"}), logical ([1 1 1 0 0]));
%! arrays = {zeros(0, 3), 1i * ones(2, 3, 4), true(1, 2)};
%! for question = {"isempty", "length", "numel", "ndims", "isreal", "islogical", @isempty, @isnumeric, @sizeof}
%!   assert (cellfun (question{1}, cellfun (@gpuArray, arrays, "UniformOutput", false)), cellfun (question{1}, arrays));
%! endfor

%!test # other functions go through the host, warn once and show in the profile
%! output = in_new_octave ("g = gpuArray ([1 2; 3 4]); gpu_profile on; a = sqrtm (g); b = sqrtm (g); p = gpu_profile ('info'); \
%!   warning ('error', 'gpu:host-fallback'); try, hess (g); catch e, id = e.identifier; end; \
%!   printf ('%s %d %d\\n', id, isgpuarray (b), p(strcmp ({p.name}, 'host sqrtm')).calls);");
%! assert (numel (strfind (output, "sqrtm: this call runs on the host")), 1);
%! assert (regexp (output, "gpu:host-fallback 1 2"));

%!test # they give Octave's answers
%! warning ("off", "gpu:host-fallback", "local");
%! A = magic (4) + [1:4; zeros(3, 4)];
%! for f = {@(A) filter (1, [1, -0.5i], A), @(A) interp1 (1:4, A, 2.5, "left"), @schur, @hess, @sqrtm, ...
%!          @(A) sort (sparse (A)), @rref, @(A) ismember (A, [1i, 5]), @(A) A ^ 0.5, @(A) sum (int8 (A), "native")}
%!   assert_same (f{1} (gpuArray (A)), f{1} (A));
%! endfor
%! S = gpuArray (speye (3));
%! S(2,:) = [];
%! S(1,2) = 5;
%! assert_same (S, sparse ([1 5 0; 0 0 1]));
