## -*- texinfo -*-
## @deftypefn {} {[@var{y}, @var{places}] =} __gpu_sparse_extreme__ (@var{S}, @var{dims}, @var{sign})
## Internal function: @code{max} of a sparse gpuArray with elements, or with a
## @var{sign} of -1 @code{min}.  @var{dims} is 1 or 2, 3 for both, or 0 for neither.
## @end deftypefn

function [y, places] = __gpu_sparse_extreme__ (S, dims, sign)
  if (dims == 0 || (dims < 3 && size (S, dims) == 1))
    y = S;
    if (nargout > 1)
      places = gpuArray.ones (size (S));
    endif
    return;
  elseif (dims == 2)
    S = S.';
  elseif (dims == 3)
    S = S(:);
  endif
  [m, n] = size (S);
  if (n == 1 && nargout < 2)
    v = vertcat (nonzeros (S), false (nnz (S) < m, 1));
    y = sparse (feval (merge (sign > 0, "max", "min"), v));
    return;
  endif
  [y, places] = by_columns (S, sign);
  y = sparse (y);
  if (dims != 2)
    [y, places] = deal (y.', places.');
  endif
endfunction

function [y, places] = by_columns (S, sign)
  [m, n] = size (S);
  [i, j, v] = __gpu__ ("find:columns", S);
  if (isempty (v))
    [y, places] = deal (gpuArray.zeros (n, 1, underlyingType (S)), gpuArray.ones (n, 1));
    return;
  endif
  key = sign * double (merge (iscomplex (v), @abs, @real) (v));
  entry = gpuArray.colon (1, numel (v))';
  counts = accumarray (j, 1, [n, 1]);
  before = cumsum (counts) - counts;
  best = accumarray (j, merge (isnan (v), -Inf, key), [n, 1], @max, -Inf);
  winner = accumarray (j, merge (key == best(j) & ! isnan (v), entry, Inf), [n, 1], @min, Inf);
  ## A column that has nothing but NaN gives its first.
  winner = min (merge (isinf (winner), before + 1, winner), numel (v));
  zero_wins = counts < m & best < 0;
  first_zero = 1 + accumarray (j, double (i == entry - before(j)), [n, 1]);
  y = merge (zero_wins, cast (0, underlyingType (v)), v(winner));
  places = merge (zero_wins, first_zero, i(winner));
endfunction
