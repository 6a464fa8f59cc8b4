## The dense demos against their ports in peers/scripts.py, set-up included.  Both
## sides are checked against the same known figures.

function results = bench_8_demos (run)
  results = [];
  shrink = merge (run.on_gpu, 1, 8);
  demos = {"mandelbrot", @mandelbrot, [2048 / shrink, 200], @(count) abs (9 * mean (count(:) == 200) - 1.52) < 0.05
           "heat", @heat_equation, [4096 / shrink, 50], @(u) abs (u(end/2,2) - erfc (1 / sqrt (40))) < 0.01
           "kmeans", @k_means, [2^21 / shrink^2, 10, 32, 8], @(centres) abs (mean (centres(:)) - 0.5) < 0.05
           "deconvolution", @deconvolution, [4096 / shrink, 10], @(image) abs (mean (image(:)) - 1.5) < 1e-6};
  for demo = demos'
    [name, f, sizes, is_right] = demo{:};
    if (run.wants (["demo " name]))
      [seconds, result] = time_batches (@() f (@gpuArray, num2cell (sizes){:}));
      assert (is_right (result));
      results = [results, workload(["demo " name], seconds, [name " double" sprintf(" %d", sizes)],
                                   "target", {"best", 1})];
    endif
  endfor
endfunction
