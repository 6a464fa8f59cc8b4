## gpuArray method.  See the help of norm.

function y = norm (x, p = 2, varargin)
  p = gather (p);
  if (any (strcmpi (p, {"inf", "-inf"})))
    p = str2double (p);
  endif
  frobenius = strcmpi (p, "fro");
  if (plainly (x) || ! isfloat (x) || ! ismatrix (x) || nargin > 2 || ! (frobenius
      || (isnumeric (p) && isscalar (p))))
    y = __gpu_on_host__ ("norm", x, p, varargin{:});
  elseif (frobenius || (isvector (x) && p > 0))
    if (issparse (x))
      x = vertcat (nonzeros (x), 0);
    endif
    y = vector_norm (at (x, ":"), merge (frobenius, 2, p));
  elseif (! isvector (x) && any (p == [1, Inf]))
    ## Like Octave's, this maximum passes over any NaN but the first line's.
    sums = full (sum (abs (x), merge (p == 1, 1, 2)));
    y = merge (isnan (at (sums, 1)), at (sums, 1), max (sums));
  elseif (p == 2 && ! issparse (x) && gather (all (isfinite (x), "all")))
    y = max (svd (x));
  else
    y = __gpu_on_host__ ("norm", x, p);
  endif
endfunction

function y = vector_norm (x, p)
  if (p == 1)
    y = sum (abs (x));
    return;
  elseif (p == 2)
    y = sumsq (x);
    type = underlyingType (y);
    if (y > realmin (type) / eps (type) && y < Inf)
      y = sqrt (y);
      return;
    endif
  endif
  ## Scaled by the largest element, the powers stay in range.
  x = abs (x);
  y = merge (any (isnan (x)), NaN, max (x));
  if (p < Inf)
    y = merge (y > 0 & y < Inf, y .* sum ((x ./ y) .^ p) .^ (1 / p), y);
  endif
endfunction
