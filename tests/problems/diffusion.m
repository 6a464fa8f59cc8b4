## Finite volumes for -div (K D grad u) with u = 0 around a box, as a gpuArray.  K has the
## coefficient of each cell of the grid, and the vector D that of each direction.

function A = diffusion (K, D = ones (1, ndims (K)))
  K = gpuArray (K);
  n = numel (K);
  cells = reshape (gpuArray.colon (1, n), size (K));
  [i, j, v] = deal ({});
  for d = 1:ndims (K)
    [low, high, ends] = deal (repmat ({":"}, 1, ndims (K)));
    [low{d}, high{d}, ends{d}] = deal (1:size (K, d) - 1, 2:size (K, d), [1, size(K, d)]);
    [a, b, e] = deal (vec (cells(low{:})), vec (cells(high{:})), vec (cells(ends{:})));
    flow = 2 * D(d) ./ (1 ./ vec (K(low{:})) + 1 ./ vec (K(high{:})));
    i = [i, {a, b, a, b, e}];
    j = [j, {a, b, b, a, e}];
    v = [v, {flow, flow, -flow, -flow, D(d) * vec(K(ends{:}))}];
  endfor
  A = sparse (vertcat (i{:}), vertcat (j{:}), vertcat (v{:}), n, n);
endfunction
