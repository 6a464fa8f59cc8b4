## Dense products.  On a GPU machine Octave is timed on a sixteenth of the columns and
## scaled.

function results = bench_5_gemm (run)
  results = [];
  n = merge (run.on_gpu, 8192, 2048);
  for type = {"single", "double"}
    name = sprintf ("gemm %d %s", n, type{1});
    if (run.wants (name))
      [G, H] = deal (gpuArray.rand (n, type{1}), gpuArray.rand (n, type{1}));
      [seconds, C] = time_batches (@() G * H);
      part = 1:merge (run.on_gpu, n / 16, n);
      [A, B] = gather (G, H(:,part));
      [plain, expected] = time_once (@() A * B);
      check_close (C(:,part), expected);
      results = [results, workload(name, seconds, sprintf ("gemm %s %d", type{1}, n),
                                   "octave", plain * n / numel (part), "target", {"cuBLAS", 0.97})];
    endif
  endfor
endfunction
