## The stiffness of a block of CELLS trilinear cubes with Poisson's ratio 0.3, held at its
## first face, and its six rigid-body modes, as gpuArrays.

function [A, modes] = elasticity (cells)
  [mu, lambda] = deal (1 / 2.6, 0.3 / 0.52);
  ## Along each axis, the integrals of products of hat functions and of their slopes.
  for d = 1:3
    n = cells(d) + 1;
    ends = sparse ([1 n], [1 n], 1);
    free = 1 + (d == 1):n;
    bands = @(v, corners) (spdiags (ones (n, 1) * v, -1:1, n, n) + corners)(free,free);
    mixed = bands ([1 0 -1] / 2, sparse ([1 n], [1 n], [-1 1] / 2));
    integrals(d,:) = {bands([1 4 1] / 6, -ends / 3), mixed, mixed', bands([-1 2 -1], -ends)};
    places{d} = free;
  endfor
  slopes = @(p, q) integrals(sub2ind ([3 4], 3:-1:1, 1 + (p == 3:-1:1) + 2 * (q == 3:-1:1)));
  A = 0;
  for p = 1:3
    for q = 1:3
      law = sparse (p, q, lambda, 3, 3) + sparse (q, p, mu, 3, 3) + (p == q) * mu * speye (3);
      factors = slopes (p, q);
      term = kron (gpuArray (factors{1}), factors{2:3}, law);
      if (isscalar (A))
        A = term;
      else
        A += term;
      endif
    endfor
  endfor
  [x, y, z] = ndgrid (places{:});
  [x, y, z, o] = deal (x(:)', y(:)', z(:)', zeros (1, numel (x)));
  motions = {[o+1; o; o], [o; o+1; o], [o; o; o+1], [-y; x; o], [o; -z; y], [z; o; -x]};
  modes = gpuArray (cell2mat (cellfun (@vec, motions, "UniformOutput", false)));
endfunction
