## Inverses of many small pages.  Octave's loop is timed on 10^4 of them and scaled.

function results = bench_1_inverse (run)
  results = [];
  pages = merge (run.on_gpu, 1e7, 1e6);
  for n = [3 4]
    name = sprintf ("inverse %dx%d", n, n);
    if (run.wants (name))
      G = gpuArray.rand (n, n, pages) + n * gpuArray.eye (n);
      [seconds, Y] = time_batches (@() pageinv (G));
      sample = round (linspace (1, pages, 1e4));
      X = gather (G(:,:,sample));
      [plain, expected] = time_once (@() invert_each (X));
      check_close (Y(:,:,sample), expected);
      results = [results, workload(name, seconds, sprintf ("inverse double %d %d", n, pages),
                                   "octave", plain * pages / 1e4, "bytes", 2 * sizeof (G),
                                   "target", {"limit", 1 / 1.5})];
    endif
  endfor
endfunction

function X = invert_each (X)
  for p = 1:size (X, 3)
    X(:,:,p) = inv (X(:,:,p));
  endfor
endfunction
