## Conjugate gradients to 1e-8 on Poisson problems with b all ones.  Plain Octave is
## timed on the smallest and on the row that starts from the host.

function results = bench_4_cg (run)
  results = [];
  shrink = merge (run.on_gpu, 1, 2);
  for problem = {100, 2, 5; 100 / shrink, 3, 1.5; 200 / shrink, 3, 1.2}'
    [side, dimensions, ratio] = problem{:};
    name = sprintf ("cg Poisson %d^%d", side, dimensions);
    if (run.wants (name))
      G = poisson (side, dimensions);
      g = gpuArray.ones (rows (G), 1);
      [A, b] = gather (G, g);
      plain = NaN;
      if (dimensions == 2)
        plain = time_plain (A, b);
      endif
      results = [results, workload(name, time_solve (@() gpu_pcg (G, g, 1e-8), A, b),
                                   ["cg double " write_csr(run.folder, G)], "octave", plain,
                                   "target", {"CuPy", ratio})];
    endif
  endfor
  name = sprintf ("cg Poisson %d^3 host to host", 100 / shrink);
  if (run.wants (name))
    A = gather (poisson (100 / shrink, 3));
    b = ones (rows (A), 1);
    results = [results, workload(name, time_solve (@() gpu_pcg (A, b, 1e-8), A, b), "",
                                 "octave", time_plain (A, b),
                                 "target", merge (run.on_gpu, {"Octave", 50}, {}))];
  endif
endfunction

function seconds = time_solve (solve, A, b)
  [seconds, x] = time_batches (solve);
  assert (norm (b - A * gather (x)) <= 1.001e-8 * norm (b));
endfunction

function seconds = time_plain (A, b)
  [seconds, ~, flag] = time_once (@() pcg (A, b, 1e-8, 5000));
  assert (flag, 0);
endfunction
