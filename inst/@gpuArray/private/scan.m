## cumsum, cumprod, cummin and cummax.

function varargout = scan (name, x, varargin)
  reverse = strcmpi (varargin, "reverse");
  dim = varargin(! (reverse | strcmpi (varargin, "forward")));
  if (isempty (x) || issparse (x) || any (cellfun ("ischar", dim)))
    [varargout{1:nargout}] = __gpu_on_host__ (name, x, varargin{:});
  elseif (any (reverse) && nargout == 1)
    dim = dimension (name, x, dim{:});
    varargout = {flip(__gpu__ (name, flip (x, dim), dim), dim)};
  else
    [varargout{1:nargout}] = __gpu__ (name, x, varargin{:});
  endif
endfunction
