## gpuArray method.  See the help of lu.

function varargout = lu (a, varargin)
  if (! is_plain_matrix (a) || nargout > 3
      || ! all (strcmpi (varargin, "vector") | strcmpi (varargin, "matrix")))
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("lu", a, varargin{:});
    return;
  endif
  [factors, order] = pivoted_lu (a);
  if (nargout < 2)
    varargout = {factors};
    return;
  endif
  [m, k] = deal (rows (a), min (size (a)));
  L = tril (at (factors, ":", 1:k), -1) + __gpu_create__ ("eye", m, k);
  varargout = {L, triu(at (factors, 1:k, ":")), gpuArray(order')};
  if (nargout == 2)
    varargout{1} = put (L, L, order, ":");
  elseif (! any (strcmpi (varargin, "vector")))
    varargout{3} = double (varargout{3} == counting (1, m));
  endif
endfunction
