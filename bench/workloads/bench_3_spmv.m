## Sparse matrix times vector, with random values.  Like cuSPARSE's preprocessing, our plan is made
## before the timing, by 100 products.

function results = bench_3_spmv (run)
  results = [];
  shrink = merge (run.on_gpu, 1, 4);
  matrices = {"7-point", @() poisson(200 / shrink, 3), 1.6, true
              "27-point blocks", @() blocks(64 / shrink), 1.25, true
              "power law", @() power_law(2^22 / shrink^3), 1, true
              "tetrahedra", @() tetrahedral(160 / shrink), 1, false
              "tetrahedra permuted", @() permuted(tetrahedral (160 / shrink)), 1, false};
  for matrix = matrices'
    [title, make, ratio, transposed_too] = matrix{:};
    names = strcat (["spmv " title], {"", " single", " transposed"}(1:2 + transposed_too));
    if (! any (cellfun (run.wants, names)))
      continue;
    endif
    G = spfun (@(v) gpuArray.rand (size (v)), make ());
    g = gpuArray.rand (rows (G), 1);
    [A, x] = gather (G, g);
    stem = write_csr (run.folder, G);
    write_array ([stem ".x"], x);
    untransposed = struct ();
    for k = find (cellfun (run.wants, names))
      [op, type] = deal ("nnt"(k), {"double", "single", "double"}{k});
      [S, s] = deal (cast (G, type), cast (g, type));
      for warm_up = 1:100
        gpu_spmv (S, s, "trans", op);
      endfor
      [seconds, y] = time_batches (@() gpu_spmv (S, s, "trans", op));
      [plain, expected] = time_once (merge (op == "n", @() A * x, @() (x.' * A).'));
      check_close (y, expected);
      write_array ([stem ".y" op], expected);
      results = [results, workload(names{k}, seconds, sprintf ("spmv %s %s %s", type, stem, op),
                                   "octave", plain, "bytes", sizeof (s) * (nnz (A) / rows (A) + 2),
                                   "target", {{"cuSPARSE", ratio}, {"cuSPARSE", 1}, {"untransposed", 0.97}}{k},
                                   "beside", merge (k == 3, untransposed, struct ()))];
      if (k == 1)
        untransposed.untransposed = seconds;
      endif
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

function A = permuted (A)
  [~, order] = sort (gpuArray.rand (rows (A), 1));
  A = A(order,order);
endfunction
