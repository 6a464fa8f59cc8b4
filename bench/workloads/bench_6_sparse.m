## Building, transposing, slicing and multiplying sparse matrices.  Each result is
## checked through its product with a vector.

function results = bench_6_sparse (run)
  results = [];
  shrink = merge (run.on_gpu, 1, 16);
  if (run.wants ("sparse assembly"))
    [n, count] = deal (2^22 / shrink, 1e8 / shrink);
    [i, j, v] = deal (gpuArray.randi (n, count, 1), gpuArray.randi (n, count, 1), gpuArray.rand (count, 1));
    [seconds, S] = time_batches (@() sparse (i, j, v, n, n));
    check_close (j(1:n)' * (S * i(1:n)), gather (sum (j(i) .* v .* i(j))));
    results = row (run, "assembly", seconds, sprintf ("assemble double %d %d", n, count));
    clear i j v S;
  endif

  n = 2^20 / shrink;
  x = gpuArray.rand (n, 1);
  if (any (cellfun (run.wants, {"sparse transpose", "sparse row selection", "sparse times 64 columns"})))
    S = gpuArray.sprand (n, n, 16 / n)(1:n,:);
    stem = write_csr (run.folder, S);
    ## S' alone is a view, and its other form is kept.  So each call makes a new matrix
    ## and asks for a row of its transpose, less the time of that without transposing.
    [seconds, first] = time_batches (@() (-S)'(1,:));
    seconds -= time_batches (@() (-S)(1,:));
    check_close (first, gather (-S(:,1)'));
    results = [results, row(run, "transpose", seconds, ["transpose double " stem])];

    picked = gpuArray.randi (n, n / 2, 1);
    [seconds, part] = time_batches (@() S(picked,:));
    check_close (part * x, gather ((S * x)(picked)));
    results = [results, row(run, "row selection", seconds, sprintf ("select double %s %d", stem, n / 2))];

    D = gpuArray.rand (n, 64);
    [seconds, Y] = time_batches (@() S * D);
    check_close (Y(:,[1, 64]), gather (S) * gather (D(:,[1, 64])));
    results = [results, row(run, "times 64 columns", seconds, ["spmm double " stem " 64"])];
  endif

  for matrix = {"random", @() gpuArray.sprand(n, n, 8 / n); "7-point", @() poisson(merge (run.on_gpu, 128, 48), 3)}'
    if (run.wants (["sparse times sparse, " matrix{1}]))
      S = matrix{2} ();
      x = gpuArray.rand (rows (S), 1);
      [seconds, C] = time_batches (@() S * S);
      check_close (C * x, gather (S * (S * x)));
      results = [results, row(run, ["times sparse, " matrix{1}], seconds, ["spgemm double " write_csr(run.folder, S)])];
      if (! run.on_gpu)
        A = gather (S);
        results(end).octave = time_once (@() A * A);
      endif
    endif
  endfor
endfunction

function result = row (run, name, seconds, request)
  result = [];
  if (run.wants (["sparse " name]))
    result = workload (["sparse " name], seconds, request, "target", {"best", 1});
  endif
endfunction
