## Inverses of many small pages.  Octave's loop is timed on 1000 of them and scaled.

function results = bench_1_inverse (run)
  results = [];
  for type = {"double", "single"}
    for n = [3 4 2 5 8 12 16 17 24 32]
      headline = n == 3 || n == 4;
      pages = merge (headline, 1e7, floor (2^25 / n^2)) / merge (run.on_gpu, 1, 16);
      request = sprintf ("inverse %s %d %d", type{1}, n, floor (pages));
      for outputs = 1:1 + headline
        name = sprintf ("inverse %dx%d%s%s", n, n, {"", " with rc"}{outputs}, suffix (type{1}));
        if (run.wants (name))
          G = gpuArray.rand (n, n, floor (pages), type{1}) + n * gpuArray.eye (n);
          Y = {};
          [seconds, Y{1:outputs}] = time_batches (@() pageinv (G));
          results = [results, workload(name, seconds, request, "octave", check_pages (G, Y{:}),
                                       "bytes", sizeof (G) + sum (cellfun (@sizeof, Y)),
                                       "target", merge (headline, {"limit", 1 / 1.15}, {"cuBLAS", 1}))];
        endif
      endfor
    endfor
  endfor
  name = "inverse 3x3 host to host";
  if (run.on_gpu && run.wants (name))
    X = gather (gpuArray.rand (3, 3, 1e7) + 3 * gpuArray.eye (3));
    [seconds, Y] = time_batches (@() gpu_inv3x3 (X));
    results = [results, workload(name, seconds, "inverse_from_host double 3 10000000",
                                 "octave", check_pages (X, Y), "target", {"CuPy", 2})];
  endif
endfunction

function seconds = check_pages (X, Y, rc)
  sample = round (linspace (1, size (X, 3), 1000));
  [seconds, expected, conditions] = time_once (@() invert_each (gather (X(:,:,sample))));
  seconds *= size (X, 3) / 1000;
  check_close (Y(:,:,sample), expected);
  if (nargin > 2)
    check_close (rc(sample)(:), conditions);
  endif
endfunction

function [Y, rc] = invert_each (X)
  Y = X;
  for p = 1:size (X, 3)
    Y(:,:,p) = inv (X(:,:,p));
  endfor
  rc = 1 ./ vec (max (sum (abs (X))) .* max (sum (abs (Y))));
endfunction
