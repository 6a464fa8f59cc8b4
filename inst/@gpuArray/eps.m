## gpuArray method.  See the help of eps.

function y = eps (x)
  type = underlyingType (x);
  x = abs (x);
  power = 2 .^ floor (log2 (min (max (x, realmin (type)), realmax (type) / 1.5)));
  y = merge (power > max (x, realmin (type)), power / 2, power) * eps (type) + 0 * x;
endfunction
