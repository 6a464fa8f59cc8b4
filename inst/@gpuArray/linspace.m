## gpuArray method.  See the help of linspace.

function y = linspace (a, b, n = 100)
  n = max (floor (gather (n)), 0);
  if (n < 2 || ! (isscalar (a) && isscalar (b) && gather (isfinite (a) & isfinite (b))))
    y = __gpu_on_host__ ("linspace", gpuArray (a), b, n);
  else
    ## From both ends, as Octave does, so that the ends are exact.
    k = counting (1, n) - 1;
    step = (b - a) / (n - 1);
    y = merge (k < n / 2, a + k .* step, b - (n - 1 - k) .* step);
    y = merge (2 * k == n - 1, (a + b) / 2, y);
  endif
endfunction
