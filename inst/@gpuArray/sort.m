## gpuArray method.  See the help of sort.

function varargout = sort (x, varargin)
  if (nargin == 1 && ! issparse (x))
    [varargout{1:max (nargout, 1)}] = __gpu__ ("sort", x);
    return;
  endif
  words = cellfun ("ischar", varargin);
  if (issparse (x))
    [varargout{1:max (nargout, 1)}] = __gpu_through_full__ ("sort", x, varargin{:});
  elseif (nnz (words) > 1 || nnz (! words) > 1)
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("sort", x, varargin{:});
  else
    [varargout{1:max (nargout, 1)}] = __gpu__ ("sort", x, [varargin{words}], varargin{! words});
  endif
endfunction
