## A \ B for a square sparse A and a full B, or [] where the device cannot be as accurate as
## Octave: that is, where A is not triangular and no iteration brings every
## element of the residual down to the rounding of its own terms.

function x = sparse_solve (a, b)
  x = [];
  if (__gpu__ ("mldivide:triangular", a))
    if (has_full_rank (a))
      x = __gpu__ ("mldivide:steps", a, b);
    endif
    return;
  endif
  d = full (diag (a));
  if (! gather (all (real (d) > 0) & all (isfinite (nonzeros (a)))) || ! ishermitian (a, 1e-12))
    return;
  endif
  P = gpu_precond (a);
  precision = max (double (eps (underlyingType (a))), double (eps (underlyingType (b))));
  ## An arbitrary further column fails for a singular matrix, of which Octave must warn.
  wanted = 1:columns (b);
  b = horzcat (b, sqrt (real (d)) .* sin ((1:rows (a))' .^ 2));
  [y, r, size_of_a] = deal (0, b, abs (a));
  for pass = 1:4
    [step, flag] = gpu_pcg (a, r, sqrt (precision), 1000, P);
    if (any (flag != 0))
      return;
    endif
    y += step;
    r = b - a * y;
    rounded = abs (r) <= 4 * precision * (size_of_a * abs (y) + abs (b));
    if (gather (all (vec (at (rounded, ":", wanted)))))
      x = at (y, ":", wanted);
      return;
    endif
  endfor
endfunction
