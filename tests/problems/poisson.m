## The finite-difference Laplacian on a grid of side N in 2 or 3 DIMENSIONS, as a gpuArray.

function A = poisson (n, dimensions)
  T = gpuArray (spdiags (ones (n, 1) * [-1 2 -1], -1:1, n, n));
  A = T;
  for d = 2:dimensions
    A = kron (speye (n), A) + kron (T, gpuArray.speye (rows (A)));
  endfor
endfunction
