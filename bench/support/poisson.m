## The finite-difference Laplacian on a grid of side N in 2 or 3 DIMENSIONS.

function A = poisson (n, dimensions)
  T = spdiags (ones (n, 1) * [-1 2 -1], -1:1, n, n);
  A = T;
  for d = 2:dimensions
    A = kron (speye (n), A) + kron (T, speye (rows (A)));
  endfor
endfunction
