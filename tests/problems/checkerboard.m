## Coefficients 1 and CONTRAST in 8 squares or cubes along each side of a grid.

function K = checkerboard (side, dimensions, contrast)
  stripes = floor (8 * (0:side-1)' / side);
  K = stripes + stripes';
  if (dimensions == 3)
    K = K + reshape (stripes, 1, 1, []);
  endif
  K = contrast .^ mod (K, 2);
endfunction
