## Sparse matrix times vector, with random values.

function results = bench_3_spmv (run)
  results = [];
  shrink = merge (run.on_gpu, 1, 2);
  matrices = {"7-point", @() poisson(200 / shrink, 3)
              "27-point blocks", @() blocks(64 / shrink)
              "power law", @() power_law(2^22 / shrink^3)};
  for matrix = matrices'
    names = {["spmv " matrix{1}], ["spmv " matrix{1} " transposed"]};
    if (! any (cellfun (run.wants, names)))
      continue;
    endif
    G = spfun (@(v) gpuArray.rand (size (v)), matrix{2} ());
    g = gpuArray.rand (rows (G), 1);
    [A, x] = gather (G, g);
    stem = write_csr (run.folder, G);
    write_array ([stem ".x"], x);
    products = {@() A * x, @() (x.' * A).'};
    for k = find (cellfun (run.wants, names))
      op = "nt"(k);
      [seconds, y] = time_batches (@() gpu_spmv (G, g, "trans", op));
      [plain, expected] = time_once (products{k});
      check_close (y, expected);
      write_array ([stem ".y" op], expected);
      results = [results, workload(names{k}, seconds, ["spmv double " stem " " op], "octave", plain,
                                   "bytes", 8 * nnz (A) + 16 * numel (x),
                                   "target", merge (k == 1, {"cuSPARSE", 0.95}, {}))];
    endfor
  endfor
endfunction

function A = blocks (n)
  T = spdiags (ones (n, 3), -1:1, n, n);
  A = kron (gpuArray (T), T, T, sparse (ones (3)));
endfunction

function A = power_law (n)
  draw = @() floor (n * gpuArray.rand (16 * n, 1) .^ 3) + 1;
  A = sparse (draw (), draw (), 1, n, n);
endfunction
