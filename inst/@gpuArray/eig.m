## gpuArray method.  See the help of eig.

function varargout = eig (a, varargin)
  form = merge (nargout > 1, "matrix", "vector");
  if (nargin == 2 && any (strcmp (varargin{1}, {"matrix", "vector"})))
    form = varargin{1};
  elseif (nargin > 1)
    form = "";
  endif
  if (isempty (form) || ! is_plain_matrix (a) || nargout > 2 || ! ishermitian (a)
      || ! all (isfinite (a), "all"))
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("eig", a, varargin{:});
    return;
  endif
  [vectors, failed, ~, values] = __gpu__ ("eig", a, rows (a) * (nargout > 1));
  if (failed)
    error ("gpu:device", "eig: failed to converge");
  elseif (form(1) == "m")
    values = diag (values);
  endif
  varargout = {vectors, values}(3-max (nargout, 1):2);
endfunction
