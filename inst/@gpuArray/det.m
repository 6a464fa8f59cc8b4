## gpuArray method.  See the help of det.

function varargout = det (a)
  if (! (is_plain_matrix (a) && issquare (a)) || nargout > 1)
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("det", a);
    return;
  endif
  [factors, ~, parity] = pivoted_lu (a);
  ## The exponents are added apart, so that only the result itself can leave the range.
  d = double (diagonal (factors));
  carried = round (cumsum (merge (d != 0 & isfinite (d), log2 (abs (d)), 0)));
  exponents = carried - vertcat (0, at (carried, 1:numel (d) - 1, 1));
  total = sum (exponents);
  half = fix (total / 2);
  y = parity * prod (d .* 2 .^ -fix (exponents / 2) .* 2 .^ (fix (exponents / 2) - exponents));
  varargout = {cast(merge (y == 0, y, y .* 2 .^ half .* 2 .^ (total - half)), underlyingType (a))};
endfunction
