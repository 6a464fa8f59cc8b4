## Sorts with indices.  The peers get contiguous lines for both directions.  Octave
## is timed on a sixteenth of the lines and scaled.

function results = bench_2_sort (run)
  results = [];
  keys = [];
  count = merge (run.on_gpu, 2^25, 2^22);
  for n = [8 32 256 4096 65536 count]
    lines = count / n;
    for dim = [2, ones(1, lines > 1)]
      name = sprintf ("sort %s of %d", {"columns", "rows"}{dim}, n);
      if (run.wants (name))
        if (isempty (keys))
          keys = gpuArray.rand (count, 1);
        endif
        G = reshape (keys, circshift ([n, lines], dim - 1));
        f = {@gpu_argsort_cols, @gpu_argsort_rows}{dim};
        [seconds, idx, sorted] = time_batches (@() f (G));
        part = circshift ({":", 1:16:lines}, dim - 1);
        A = gather (G(part{:}));
        [plain, expected, order] = time_once (@() sort (A, dim));
        assert (isequal (gather (idx(part{:})), order) && isequal (gather (sorted(part{:})), expected));
        results = [results, workload(name, seconds, sprintf ("sort double %d %d random", n, lines),
                                     "octave", plain * count / numel (A), "bytes", 24 * count,
                                     "target", {"PyTorch", 1})];
      endif
    endfor
  endfor
endfunction
